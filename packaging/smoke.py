"""Proves a standalone build: python packaging/smoke.py [dist/slt-explorer]

It starts the app from two folders, with nothing on the path, and on Linux under an Xvfb of its own.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_SECONDS = 300
_KEPT_VARIABLES = ("SYSTEMROOT", "TEMP", "TMP")  # Windows starts nothing without them


def main(app: Path) -> None:
    program = app / ("slt-explorer.exe" if sys.platform == "win32" else "slt-explorer")
    with tempfile.TemporaryDirectory() as scratch, _display() as display:
        first, second, cache = (Path(scratch, name) for name in ("first", "second földer", "cache"))
        environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        environment |= display | {"PATH": "", "HOME": scratch, "LANG": "C.UTF-8", "SLT_CACHE_DIR": str(cache)}

        def expect(text: str, folder: Path, *arguments: str) -> None:
            command = [program, "--check", *arguments]
            done = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True, timeout=_SECONDS
            )
            if done.returncode or text not in done.stdout or "Traceback" in done.stderr:
                sys.exit(f"FAILED: no {text!r} from {folder.name}\n{done.stdout}{done.stderr}")
            print(f"ok: {text!r} from {folder.name}")

        def kernels() -> dict[Path, int]:
            return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}

        for folder in (first, second):
            folder.mkdir()
            (folder / "points.csv").write_text(_points())
        expect("8 of 8", first)
        expect("5 of 250 wrong", first, "points.csv")
        compiled = kernels()
        expect("5 of 250 wrong", second, "points.csv")
        if not compiled or not compiled.items() <= kernels().items():
            sys.exit("FAILED: the kernels were not cached, or were compiled again")
        if len({path.parent for path in kernels()}) > len({path.parent.parent for path in kernels()}):
            sys.exit("FAILED: each folder has a cache of its own")
        print(f"ok: {len(compiled)} compiled kernels served both folders")


def _points() -> str:
    """Two blocks of a lattice, with five points deep inside one that have the other's label."""
    flipped = {(x, 4) for x in (2, 4, 6)} | {(3, 6), (5, 6)}
    rows = (f"{x},{y},{int((x > 12) != ((x, y) in flipped))}" for x in range(25) for y in range(10))
    return "\n".join(["x,y,label", *rows])


@contextmanager
def _display() -> Iterator[dict[str, str]]:
    if sys.platform != "linux":
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "dist/slt-explorer").resolve())
