"""`python -m slt_gui.cli` is the `slt` command."""

import sys

from slt_gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
