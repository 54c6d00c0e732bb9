"""The identity of code that is not ours, so that its old results never pass as new."""

import hashlib
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pickle import PicklingError
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from idsbench._runtime.cloning import clone
from idsbench._runtime.kernels import code_facts, nested_code
from idsbench._runtime.memo import digest
from idsbench._runtime.memo.modules import imports, module_versions

BOOKKEEPING = {
    "_abc_impl", "__annotations__", "__dict__", "__doc__", "__firstlineno__", "__slotnames__",
    "__weakref__",
}  # fmt: skip
"""What Python itself puts in a class, some of it only once the class is used."""


def identify(*things: Any) -> str:
    """Changes with what classes, functions, modules or objects would compute, `code_version` aside.

    Code in a module is known by that file and all that it imports, and code in a notebook or
    script by its bytecode and the globals that it reads. An estimator adds its parameters, but
    for `n_jobs`, and not what it has learnt.
    """
    walk = _Walk()
    unfitted = [clone(thing) if _is_estimator(thing) else thing for thing in things]
    return digest(walk.describe(unfitted), module_versions(walk.modules))


@dataclass
class _Walk:
    modules: set[str] = field(default_factory=set)
    within: list[int] = field(default_factory=list)

    def describe(self, value: Any) -> Any:
        if value is None or type(value) in (bool, int, float, complex, str, bytes):
            return repr(value)
        if id(value) in self.within:
            return self.within.index(id(value))
        self.within.append(id(value))
        description = self._parts(value)
        self.within.pop()
        return description

    def _parts(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
            return value.__name__
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, BuiltinFunctionType) and isinstance(value.__self__, ModuleType | None):
            return self._name(value)
        if type(value) in (list, tuple):
            return [self.describe(item) for item in value]
        if type(value) in (set, frozenset):
            return sorted(digest(self.describe(item)) for item in value)
        if type(value) is dict:
            return self.describe(list(value.items()))
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).hexdigest()
        return self.describe([type(value), _state(value)])

    def _class(self, kind: type) -> Any:
        members: Mapping[str, Any] = {} if _has_file(kind) else vars(kind)
        own = {name: members[name] for name in sorted(members.keys() - BOOKKEEPING)}
        return self._name(kind), self.describe([kind.__bases__, own])

    def _function(self, function: FunctionType) -> Any:
        if _has_file(function):
            return self._name(function)
        codes = list(nested_code(function.__code__))
        used = [function.__defaults__, function.__kwdefaults__, list(_enclosed(function))]
        module = function.__globals__.get("__name__")
        if _is_file(module):  # whose globals may be caches
            self.modules.add(str(module))
        else:
            self.modules.update(imports(function.__code__, ""))
            names = [name for code in codes for name in code.co_names]
            values = {
                name: function.__globals__[name] for name in names if name in function.__globals__
            }
            used.append(values)
            # `import package.helper` binds the package alone.
            packages = [v.__name__ for v in values.values() if isinstance(v, ModuleType)]
            self.modules.update(f"{package}.*" for package in packages)
        return list(map(code_facts, codes)), self.describe(used)

    def _name(self, code: Any) -> str:
        self.modules.add(code.__module__ or "builtins")
        return f"{code.__module__}.{code.__qualname__}"


def _is_file(module: str | None) -> bool:
    spec = getattr(sys.modules.get(module or ""), "__spec__", None)
    return module != "__main__" and spec is not None


def _has_file(code: Any) -> bool:
    """Whether a file tells all about it: what a function makes also depends on its arguments."""
    return _is_file(code.__module__) and "<" not in code.__qualname__


def _enclosed(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # not yet assigned
            yield cell.cell_contents


def _is_estimator(value: Any) -> bool:
    return hasattr(type(value), "get_params")


def _state(value: Any) -> Any:
    if _is_estimator(value):
        return {name: part for name, part in sorted(vars(value).items()) if name != "n_jobs"}
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, cached_property):
        return value.func
    if hasattr(value, "__wrapped__"):  # static and class methods, cached and compiled functions
        return value.__wrapped__
    with suppress(
        TypeError, RuntimeError, PicklingError
    ):  # a lock or an open file, which its type has to stand for
        parts = value.__reduce_ex__(4)
        return [list(part) if isinstance(part, Iterator) else part for part in parts]
    return None
