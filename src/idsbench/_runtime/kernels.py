"""The one way that kernels are compiled, and a clock that leaves that out."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.event import install_timer
from numba.extending import is_jitted


def kernel(function: Any = None, **options: Any) -> Any:
    if function is None:
        return partial(kernel, **options)
    compiled = numba.njit(function, nogil=True, error_model="numpy", **options)
    if is_jitted(compiled):  # it is not under NUMBA_DISABLE_JIT
        # Beside the source, or in the user's cache folder where that is read-only.
        compiled._cache = _KernelCache(compiled)  # type: ignore[attr-defined]
    return compiled


class _KernelCache(FunctionCache):
    """Numba checks a kernel's own file alone, although it builds in what other files define."""

    def __init__(self, compiled: Any) -> None:
        super().__init__(compiled.py_func)
        self.compiled = compiled

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # The type of a named tuple does not tell the order of its fields.
        tuples: Any = numba.types.BaseNamedTuple
        named = [kind.fields for kind in sig if isinstance(kind, tuples)]
        built_in = repr([_built_in(self.compiled, (), set()), named])
        return super()._index_key(sig, codegen), hashlib.sha256(built_in.encode()).hexdigest()


def _built_in(value: Any, names: tuple[str, ...], seen: set[Any]) -> Any:
    """What compiled code takes from `value`. Of a module, that is its attributes in `names`."""
    if is_jitted(value):
        options = {key: _plain(option) for key, option in value.targetoptions.items()}
        return options, _built_in(value.py_func, (), seen)
    if isinstance(value, tuple):
        return getattr(value, "_fields", None), [_built_in(item, names, seen) for item in value]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, ModuleType) and _is_ours(value.__name__) and (value, names) not in seen:
        seen.add((value, names))
        return [_built_in(vars(value).get(name), names, seen) for name in names]
    if isinstance(value, FunctionType) and _is_ours(value.__module__) and value not in seen:
        seen.add(value)
        codes = list(nested_code(value.__code__))
        names = tuple(name for code in codes for name in code.co_names)
        used = (value.__defaults__, *map(value.__globals__.get, names))
        return list(map(code_facts, codes)), _built_in(used, names, seen)
    return getattr(value, "_fields", None) or getattr(value, "__name__", None) or _plain(value)


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == __name__.partition(".")[0]


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """`code`, and that of every function and class within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def code_facts(code: CodeType) -> Any:
    """What `code` does, apart from where it stands. The same in every process."""
    constants = [_plain(c) for c in code.co_consts if not isinstance(c, CodeType)]
    return code.co_code.hex(), code.co_names, code.co_varnames, constants


def _plain(value: Any) -> str:
    return repr(sorted(map(repr, value)) if isinstance(value, set | frozenset) else value)


@dataclass
class Lap:
    seconds: float = 0.0


@contextmanager
def stopwatch() -> Iterator[Lap]:
    """Times a block, without the compiling and loading of kernels that only a first job has."""
    lap, compiling, start = Lap(), list[float](), time.perf_counter()
    with install_timer("numba:compiler_lock", compiling.append):
        yield lap
    lap.seconds = time.perf_counter() - start - sum(compiling)
