"""Reading a data file as the column flags say, and naming the flags that would settle an ambiguous one."""

import shlex
from argparse import Namespace
from typing import Any

from slt_gui.cli.arguments import COLUMN_FLAGS
from slt_gui.core.refusal import Refusal
from slt_gui.core.sample import Sample
from slt_gui.files.tables.choice import AmbiguousTable, suggest
from slt_gui.files.tables.reading import Reading, read_data


def column_choices(arguments: Namespace) -> dict[str, Any]:
    return {flag: value for flag in COLUMN_FLAGS if (value := getattr(arguments, flag)) is not None}


def refuse_column_flags(arguments: Namespace, reason: str) -> None:
    for flag in column_choices(arguments):
        raise Refusal(f"{reason}; leave out --{flag.replace('_', '-')}")


def read_data_file(path: str, choices: dict[str, Any], like: Sample | None = None) -> Reading:
    try:
        return read_data(path, like, **choices)
    except AmbiguousTable as error:
        raise Refusal(f"{error}. For example: {_likeliest_flags(error, choices)}") from None


def _likeliest_flags(error: AmbiguousTable, given: dict[str, Any]) -> str:
    """Return the flags to add for the likeliest reading."""
    table, likeliest = error.table, error.columns

    def reference(name: str) -> str:
        return name if table.has_header else str(table.names.index(name) + 1)

    flags: dict[str, Any]
    if likeliest.target is not None:
        flags = {"target": reference(likeliest.target)}
    else:
        flags = {"label": reference(str(likeliest.label)), "positive": likeliest.positive}
    if given.keys().isdisjoint(("x", "y", "columns")) and suggest(table, **flags).question:
        flags["columns"] = ",".join(map(reference, likeliest.coordinates))
    return " ".join(f"--{flag} {shlex.quote(value)}" for flag, value in flags.items() if flag not in given)
