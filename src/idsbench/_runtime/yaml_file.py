"""Reads the YAML files that Hydra does not: specs and presets."""

from pathlib import Path
from typing import Any

import yaml

from idsbench._runtime.errors import UserError


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Of two equal keys PyYAML keeps the last, and drops the other without a word."""
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(None, None, f"{key.value} is set twice", key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_mapping(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as stream:
            content = yaml.load(stream, _Loader) or {}
    except yaml.YAMLError as error:
        raise invalid_yaml(error) from None
    if not isinstance(content, dict):
        raise UserError(f"{path} must hold lines of `key: value`.")
    return content


def invalid_yaml(error: yaml.YAMLError) -> UserError:
    return UserError(f"This is not valid YAML: {' '.join(str(error).split())}.")
