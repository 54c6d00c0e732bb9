"""Valid settings of the `dataset` group."""

from idsbench.settings.kinds import Schema

SCHEMA: Schema = {}
