"""Inner loops, written once in plain Python and compiled by numba when that pays.

Importing numba and loading a kernel takes a third of a second, and compiling one takes several. So a kernel
runs in the interpreter on small inputs, until the time spent there would have paid for loading it. Both
routes run the same code and give the same answer.
"""

import hashlib
import inspect
import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, update_wrapper
from pathlib import Path
from types import CodeType
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_SECONDS_TO_LOAD = 0.3
_SECONDS_TO_COMPILE = 3.0

# Entered while a kernel compiles. A worker replaces it, to say that it must not be killed meanwhile.
while_compiling: Callable[[], AbstractContextManager[object]] = nullcontext

_subroutines: set[Callable[..., Any]] = set()
_pending_registrations: list[Callable[[], object]] = []


def on_numba_import(register: Function) -> Function:
    """Run a function before the next kernel compiles: the place for overloads and intrinsics."""
    _pending_registrations.append(register)
    return register


def subroutine(function: Function) -> Function:
    """Let kernels call a function. It stays an ordinary Python function for everything else."""
    return _callable_from_kernels(function)


def lean_subroutine(function: Function) -> Function:
    """A `subroutine` that neither makes nor returns an array, and so need not count references to any."""
    return _callable_from_kernels(function, _nrt=False)


def inlined(function: Function) -> Function:
    """A `lean_subroutine` for an innermost loop, which is always copied into its callers."""
    return _callable_from_kernels(function, _nrt=False, forceinline=True)


def _callable_from_kernels(function: Function, **options: bool) -> Function:
    _subroutines.add(function)

    @on_numba_import
    def register() -> None:
        from numba.extending import register_jitable

        register_jitable(error_model="numpy", **options)(function)

    return function


class Kernel(Generic[Arguments, Result]):
    """A function that is interpreted while its first argument is short, and compiled otherwise."""

    def __init__(self, function: Callable[Arguments, Result], interpret_below: int) -> None:
        update_wrapper(self, function)
        self._function = function
        self._interpret_below = interpret_below
        self._seconds_interpreted = 0.0
        self._compiled: Callable[Arguments, Result] | None = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if self._compiled is None:
            if self._is_cheaper_interpreted(args[0]):
                start = time.perf_counter()
                result = self.interpreted(*args, **kwargs)
                self._seconds_interpreted += time.perf_counter() - start
                return result
            with while_compiling():
                self._compiled = self._compile(args)
        return self._compiled(*args, **kwargs)

    def interpreted(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Run without numba. Arrays of Python integers work here too, at any precision."""
        with np.errstate(all="ignore"):  # integers wrap, as they do when compiled
            return self._function(*args, **kwargs)

    def _is_cheaper_interpreted(self, first: Any) -> bool:
        if len(first) >= self._interpret_below:
            return False
        if self._seconds_interpreted < _SECONDS_TO_LOAD:
            return True
        return self._seconds_interpreted < _SECONDS_TO_COMPILE and not any(self._cache_folder.glob("*/*.nbc"))

    @cached_property
    def _cache_folder(self) -> Path:
        """numba misses edits to a callee in another file, so the folder is named after all of them."""
        from platformdirs import user_cache_path

        digest = hashlib.sha256()
        for source in sorted(set(_source_files(self._function, set()))):
            digest.update(Path(source).read_bytes())
        root = Path(os.environ.get("SLT_CACHE_DIR") or user_cache_path("slt-gui", appauthor=False))
        return root / "kernels" / f"{self._function.__name__}-{digest.hexdigest()[:16]}"

    def _compile(self, args: tuple[Any, ...]) -> Callable[Arguments, Result]:
        import numba

        while _pending_registrations:
            _pending_registrations.pop(0)()
        compiled = numba.njit(self._function, error_model="numpy")
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(self._cache_folder)
        try:
            compiled.enable_caching()
        except RuntimeError:
            pass  # No folder is writable: the kernel compiles afresh in each process.
        finally:
            numba.config.CACHE_DIR = users_folder
        compiled.compile(tuple(numba.typeof(argument) for argument in args))
        return compiled


def kernel(*, interpret_below: int) -> Callable[[Callable[Arguments, Result]], Kernel[Arguments, Result]]:
    """Make a function a `Kernel`. Call it with positional arguments, of the same types each time."""
    return lambda function: Kernel(function, interpret_below)


def _source_files(function: Callable[..., Any], seen: set[object]) -> Iterator[str]:
    seen.add(function)
    yield inspect.getfile(function)
    for name in _global_names(function.__code__):
        callee = function.__globals__.get(name)
        if inspect.isfunction(callee) and callee in _subroutines and callee not in seen:
            yield from _source_files(callee, seen)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
