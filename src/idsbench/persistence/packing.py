"""A fitted estimator as a tree of JSON values, named arrays, and what only skops can save."""

import io
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from idsbench.persistence.kinds import KINDS, build

ARRAYS, FOREIGN = "arrays.npz", "estimator.skops"


def pack(estimator: Any) -> tuple[Any, dict[str, bytes]]:
    """The tree, and the files that it refers to."""
    arrays: dict[str, Any] = {}
    others: dict[str, Any] = {}

    def packed(value: Any, path: str) -> Any:
        cls = type(value)
        if value is None or cls in (bool, int, float, str):
            return value
        if cls in (list, tuple):
            return {cls.__name__: [packed(item, f"{path}.{i}") for i, item in enumerate(value)]}
        if cls is dict and all(type(key) is str for key in value):
            return {"dict": {key: packed(item, f"{path}.{key}") for key, item in value.items()}}
        if kind := KINDS.get(f"{cls.__module__}.{cls.__qualname__}"):
            return {"kind": kind, **packed(vars(value), path)}
        if (cls is np.ndarray or isinstance(value, np.generic)) and not value.dtype.hasobject:
            arrays[name := f"{len(arrays)}{path}"] = value
            return {"array" if cls is np.ndarray else "scalar": name}
        others[name := f"{len(others)}{path}"] = value
        return {"skops": name}

    tree, stream = packed(estimator, ""), io.BytesIO()
    np.savez(stream, allow_pickle=False, **arrays)
    files = {ARRAYS: stream.getvalue()}
    if others:
        from idsbench.persistence import foreign

        files[FOREIGN] = foreign.dumps(others)
    return tree, files


def unpack(tree: Any, files: Mapping[str, bytes], trusted: Collection[str]) -> Any:
    arrays, others = np.load(io.BytesIO(files[ARRAYS]), allow_pickle=False), {}
    if FOREIGN in files:
        from idsbench.persistence import foreign

        others = foreign.loads(files[FOREIGN], trusted)

    def unpacked(node: Any) -> Any:
        match node:
            case {"list": items}:
                return list(map(unpacked, items))
            case {"tuple": items}:
                return tuple(map(unpacked, items))
            case {"dict": items}:
                state = {key: unpacked(item) for key, item in items.items()}
                return build(node["kind"], state) if "kind" in node else state
            case {"array": name}:
                return arrays[name]
            case {"scalar": name}:
                return arrays[name][()]
            case {"skops": name}:
                return others[name]
        return node

    return unpacked(tree)
