"""Builds the standalone app: python packaging/build.py [FOLDER]"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from py_compile import PycInvalidationMode

from notices import write_notices
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(__file__).resolve().parent
ICON = HERE.parent / "resources" / "icon.svg"


def build(destination: Path) -> Path:
    app = destination / "slt-explorer"
    with tempfile.TemporaryDirectory() as scratch:
        icon, bundled = Path(scratch, "slt-explorer.png"), Path(scratch, "bundled.txt")
        render_icon(icon)
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={destination}", f"--workpath={scratch}"]
        subprocess.run(
            [sys.executable, "-m", "PyInstaller", *options, HERE / "slt-explorer.spec"],
            env=os.environ | {"SLT_ICON": str(icon), "SLT_BUNDLED_LIST": str(bundled)},
            check=True,
        )
        write_notices(app / "licences", set(map(Path, bundled.read_text("utf-8").splitlines())))
        if sys.platform == "linux":
            for file in (icon, HERE / "slt-explorer.desktop"):
                shutil.copy(file, app)
    # A standalone app writes no bytecode, so each launch and each worker would compile the source anew.
    package = app / "_internal" / "slt_gui"
    compileall.compile_dir(package, quiet=1, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    return app


def render_icon(path: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(path))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build SLT Explorer as an app that needs no Python.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist"), help="where to put it")
    print(build(parser.parse_args().folder.resolve()))
