"""What importing a module may run, found without importing it, so earlier jobs change nothing."""

import dis
import hashlib
import pkgutil
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import Distribution, distributions
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import CodeType
from typing import Any

from idsbench._runtime.kernels import nested_code

COVERED = {"idsbench", "imblearn", "numpy", "scipy", "sklearn", *sys.stdlib_module_names}
"""By `code_version`."""

_first_read: dict[Path, tuple[ModuleSpec | None, list[bytes]]] = {}


def module_versions(names: Iterable[str]) -> dict[str, Any]:
    """For `names` and all that they import: a local file's hash, or what is installed."""
    versions: dict[str, Any] = {}
    waiting, seen = set(names), set[str]()
    while waiting := waiting - seen:
        seen.add(name := waiting.pop())
        top = name.partition(".")[0]
        if top in COVERED or not (root := _spec(top)):
            continue
        places: Iterable[Any] = root.submodule_search_locations or [root.origin]
        if installed := _installed(top, tuple(places)):
            versions[top] = installed
            continue
        waiting.add(name.rpartition(".")[0] or top)
        spec = _spec(name.removesuffix(".*"))
        if spec and name.endswith(".*"):
            folders = list(spec.submodule_search_locations or ())
            waiting |= {found.name for found in pkgutil.iter_modules(folders, name[:-1])}
        elif spec and spec.origin and Path(spec.origin).is_file():
            sources = _sources(name, Path(spec.origin))
            versions[name] = [hashlib.sha256(source).hexdigest() for source in sources]
            package = name if spec.submodule_search_locations else name.rpartition(".")[0]
            for source in sources:
                with suppress(SyntaxError, ValueError):  # compiled, or broken and never imported
                    waiting.update(imports(compile(source, name, "exec"), package))
    return versions


def imports(code: CodeType, package: str) -> Iterator[str]:
    """Every name in `code` that may be a module. `package.*` stands for all of a package's."""
    for block in nested_code(code):
        padding = "EXTENDED_ARG", "PUSH_NULL"
        steps = [step for step in dis.get_instructions(block) if step.opname not in padding]
        for index, step in enumerate(steps):
            with suppress(ImportError):  # a relative import outside any package
                if step.opname == "IMPORT_NAME":
                    level, members = steps[index - 2].argval, steps[index - 1].argval
                    yield (module := resolve_name("." * level + step.argval, package))
                    yield from (f"{module}.{member}" for member in members or ())
                elif step.argval in ("import_module", "__import__") and "LOAD" in step.opname:
                    yield f"{package}.*"  # the name may be computed
                    yield resolve_name(str(steps[index + 1].argval).rstrip("."), package) + ".*"


def _spec(name: str) -> ModuleSpec | None:
    parent, _, child = name.rpartition(".")
    if parent:  # `find_spec` would import it
        folders = getattr(_spec(parent), "submodule_search_locations", None)
        return PathFinder.find_spec(child, list(folders)) if folders else None
    with suppress(ValueError, ImportError):
        return find_spec(name) if name.isidentifier() and name != "__main__" else None
    return None


def _sources(name: str, path: Path) -> list[bytes]:
    """The text that this process runs: editing a file changes nothing until it is reloaded."""
    loaded = getattr(sys.modules.get(name), "__spec__", None)
    before, sources = _first_read.get(path, (None, []))
    if loaded is None or loaded is not before:
        # Edited around its first import, it may be running either text.
        earlier = sources if loaded is not None and before is None else []
        sources = list(dict.fromkeys([*earlier, path.read_bytes()]))
        _first_read[path] = loaded, sources
    return sources


@cache
def _installed(top: str, places: tuple[str | None, ...]) -> list[Any]:
    """The distributions whose files these are. An editable one lists none, and counts as local."""
    found = []
    for distribution in distributions(path=[str(Path(p).parent) for p in places if p]):
        # The files' hashes too: a package under development is reinstalled under one version.
        record = "\n" + (distribution.read_text("RECORD") or "")
        if files := re.findall(rf"\n{top}[/.].*", record):
            hashed = "".join(sorted(file for file in files if ".pyc," not in file))
            needed = sorted(_requirements(distribution, {}).items())
            found.append((hashlib.sha256(hashed.encode()).hexdigest(), needed))
    return sorted(found)


def _requirements(distribution: Distribution, versions: dict[str, str]) -> dict[str, str]:
    """Its version, and that of all it needs."""
    if distribution.name not in versions and distribution.name != "idsbench":
        versions[distribution.name] = distribution.version
        for line in distribution.requires or ():
            if "extra" not in line.partition(";")[2]:
                for needed in distributions(name=re.split(r"[^\w.-]", line)[0]):
                    _requirements(needed, versions)
    return versions
