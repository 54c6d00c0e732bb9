"""Valid settings of the scikit-learn and LightGBM models, by class name."""

from idsbench.settings.kinds import Schema

SCHEMAS: dict[str, Schema] = {}
