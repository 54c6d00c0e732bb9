"""Valid settings of the neural models, by class name."""

from idsbench.settings.kinds import Schema

SCHEMAS: dict[str, Schema] = {}
