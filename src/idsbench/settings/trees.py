"""Valid settings of the tree models and the feature search, by class name."""

from idsbench.settings.kinds import Schema

SCHEMAS: dict[str, Schema] = {}
