"""Opening a million rows, against pandas.read_csv. Ours also checks and rounds them into a Sample."""

import importlib.util
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import gaussians, median_seconds, print_heading, print_ratio
from slt_gui.files.tables.reading import read_data

ROWS = 1_000_000


def files():
    """Yield each file's description and text, and the options that pandas needs for it."""
    points, labels = gaussians(ROWS, seed=0)
    lines = [f"{x},{y},{label}\n" for (x, y), label in zip(points.tolist(), labels.tolist())]
    plain = "x,y,label\n" + "".join(lines)
    yield "commas", plain, {}
    yield "blanks", plain.replace(",", "  "), {"sep": r"\s+"}
    yield "words as labels", plain.replace(",-1\n", ",no\n").replace(",1\n", ",yes\n"), {}
    german = plain.replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    yield "semicolons, decimal commas, CRLF", german, {"sep": ";", "decimal": ","}
    long = zip(gaussians(ROWS, seed=0, decimals=20)[0].tolist(), labels.tolist())
    yield "17 digits", "x,y,label\n" + "".join(f"{x},{y},{label}\n" for (x, y), label in long), {}
    named = "".join(f"p{row},{line}" for row, line in enumerate(lines))
    yield "a different name in each row", "name,x,y,label\n" + named, {}
    lines[::100] = ["0.5,NA,1\n"] * (ROWS // 100)
    yield "1% of rows with NA", "x,y,label\n" + "".join(lines), {}


def main():
    if importlib.util.find_spec("pandas") is None:
        print("Skipped: pandas is not installed.")
        return
    import pandas

    print_heading(f"Reading {ROWS:,} rows")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.csv"
        for name, text, options in files():
            path.write_bytes(text.encode())
            ours = median_seconds(read_data, [path] * 3)
            peer = median_seconds(partial(pandas.read_csv, **options), [path] * 3)
            print_ratio(name, ours, "pandas.read_csv", peer, goal=1 / 3)


if __name__ == "__main__":
    main()
