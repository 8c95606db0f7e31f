"""Where compiled kernels are kept, and how one process tells the others that it has compiled one.

numba notices edits to a kernel's own file only. So each kernel has a folder named after all that it is made
from: the files of the functions that it reaches, and the values of the constants that they read.
"""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np


def folder_for(function: Callable[..., Any], hooks: Iterable[Callable[..., Any]]) -> Path | None:
    """Return a kernel's folder, or None if it cannot be written.

    `hooks` change how code compiles. Each counts where it shares a file with a function that is reached.
    """
    from platformdirs import user_cache_path

    reached: set[Callable[..., Any]] = set()
    constants = set(_constants(function, reached))
    for hook in hooks:
        if inspect.getfile(hook) in map(inspect.getfile, reached):
            constants.update(_constants(hook, reached))
    sources = [Path(file).read_bytes() for file in sorted(set(map(inspect.getfile, reached)))]
    root = Path(os.environ.get("SLT_CACHE_DIR") or user_cache_path("slt-gui", appauthor=False))
    folder = root / "kernels" / f"{function.__name__}-{_digest(sources, sorted(constants))}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def receipt_name(function: Callable[..., Any], signature: object) -> str:
    """Name the empty file that says a kernel is compiled, after what makes numba compile it again."""
    numba = find_spec("numba")
    files = inspect.getfile(function), (numba and numba.origin) or sys.executable
    edited = [Path(file).stat().st_mtime for file in files]
    return f"{_digest(signature, sys.version, files, edited)}.done"


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def _constants(function: Callable[..., Any], reached: set[Callable[..., Any]]) -> Iterator[str]:
    """Yield the constants that a function and its callees read, and add them all to `reached`."""
    reached.add(function)
    for name in _global_names(function.__code__):
        value = function.__globals__.get(name)
        if inspect.isfunction(value) and value not in reached:
            yield from _constants(value, reached)
        elif isinstance(value, np.ndarray):
            yield f"{name} = {value.tolist()}"
        elif isinstance(value, int | float | tuple | np.generic):
            yield f"{name} = {value!r}"


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
