"""Other libraries' estimators and users' classes, through skops, which is slow to import.

skops names a class by its module, so ours inside them are renamed in its table of contents.
"""

import io
import json
import pydoc
from collections.abc import Callable, Collection, Mapping
from typing import Any
from zipfile import ZipFile

import skops.io

from idsbench._runtime.errors import UserError
from idsbench.persistence.kinds import CLASSES, KINDS, build

Node = dict[str, Any]
TRUSTED_PACKAGES = ("idsbench", "sklearn", "numpy")
STORED_NAMES = {f"idsbench:kind.{kind}": kind for kind in CLASSES}


def dumps(value: Any) -> bytes:
    def by_kind(name: str, node: Node) -> Node:
        if name not in KINDS:
            raise TypeError(f"{name} is no part of the saved format.")
        return node | _named(f"idsbench:kind.{KINDS[name]}")

    return _with_ours_changed(skops.io.dumps(value), by_kind)


def loads(
    blob: bytes,
    trusted: Collection[str],
    kinds: Mapping[str, str] = STORED_NAMES,
    builder: Callable[[str, dict[str, Any]], Any] = build,
) -> Any:
    """`builder` makes each object whose stored name is in `kinds`."""
    call = f"{builder.__module__}.{builder.__name__}"

    def by_builder(name: str, node: Node) -> Node:
        if name not in kinds:
            raise UserError(f"The model holds {name}, which this idsbench cannot read.")
        if node["__loader__"] != "ObjectNode":
            return node | _named(CLASSES[kinds[name]])
        kind = _named("builtins.str", __loader__="JsonNode", content=json.dumps(kinds[name]))
        both = _named("builtins.tuple", __loader__="TupleNode", content=[kind, node["content"]])
        return node | _named(call, __loader__="ConstructorFromReduceNode", content=both)

    blob = _with_ours_changed(blob, by_builder)
    types = skops.io.get_untrusted_types(data=blob)
    for name in types:
        if name != call:
            _check_trust(name, trusted)
    return skops.io.loads(blob, trusted=types)


def _named(path: str, **more: Any) -> Node:
    module, _, name = path.rpartition(".")
    return {"__module__": module, "__class__": name, **more}


def _with_ours_changed(blob: bytes, change: Callable[[str, Node], Node]) -> bytes:
    def visit(node: Node) -> Node:
        name = f"{node.get('__module__')}.{node.get('__class__')}"
        return change(name, node) if name.startswith(("idsbench.", "idsbench:")) else node

    source, changed = ZipFile(io.BytesIO(blob)), io.BytesIO()
    if b'"idsbench' not in (schema := source.read("schema.json")):
        return blob
    with ZipFile(changed, "w") as target:
        target.writestr("schema.json", json.dumps(json.loads(schema, object_hook=visit)))
        for name in sorted(set(source.namelist()) - {"schema.json"}):
            target.writestr(name, source.read(name))
    return changed.getvalue()


def _check_trust(name: str, trusted: Collection[str]) -> None:
    if any(name.startswith(f"{package}.") for package in trusted):
        return
    if name.partition(".")[0] in TRUSTED_PACKAGES:
        # Only classes, and only their own: a module also exposes whatever it imported.
        found = pydoc.locate(name)
        if isinstance(found, type) and found.__module__.partition(".")[0] in TRUSTED_PACKAGES:
            return
    raise UserError(
        f"The model holds {name}, and loading it would run that code. If you trust it, add "
        f"--trust {name.partition('.')[0]}, or list it in the variable IDSBENCH_TRUST."
    )
