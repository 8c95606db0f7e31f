"""What Qt needs of a Linux system. Where that is missing Qt aborts without naming it, so we look first."""

import ctypes
import os
import sys

# Each library, and the package that holds it on Debian and Ubuntu.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def unmet_requirement(for_a_window: bool = True) -> str | None:
    """Return one line that says what to install or set, or None where Qt can start."""
    if sys.platform != "linux":
        return None
    chosen = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    uses_x11 = for_a_window and chosen == "xcb"
    needed = _ALWAYS | _FOR_X11 if uses_x11 else _ALWAYS
    if missing := [package for library, package in needed.items() if not _loads(library)]:
        return (
            f"Qt needs libraries that are missing. On Debian or Ubuntu: sudo apt install {' '.join(missing)}"
        )
    if uses_x11 and not os.environ.get("DISPLAY"):
        return "there is no display to open a window on. The command slt needs none."
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
