"""Users' words as keys of MLflow's params, metrics and tags."""

import re
from collections.abc import Iterable


def safe_names(names: Iterable[str], *, dotted: bool = False) -> dict[str, str]:
    """Names that MLflow accepts, and that stay apart even where its database ignores case."""
    refused = r"[^\w\-. ]|^\.|\.\s*$" if dotted else r"[^\w\- ]"
    safe: dict[str, str] = {}
    taken = set()
    for name in names:
        stem = candidate = re.sub(refused, "_", name).strip()[:150].rstrip(". ") or "_"
        number = 1
        while candidate.casefold() in taken:
            number += 1
            candidate = f"{stem}_{number}"
        safe[name] = candidate
        taken.add(candidate.casefold())
    return safe
