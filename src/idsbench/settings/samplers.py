"""Valid settings of the samplers, by class name."""

from idsbench.settings.kinds import Schema

SCHEMAS: dict[str, Schema] = {}
