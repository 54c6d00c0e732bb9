"""Valid settings of the samplers, by class name."""

from typing import Annotated

from pydantic import Field

from idsbench.config.kinds import Count, Schema, Share

_SMOTE: Schema = {"k_neighbors": Count, "max_rows_per_class": Count | None}

SCHEMAS: dict[str, Schema] = {
    "SMOTESampler": _SMOTE,
    "UnderSampler": {"min_rows_per_class": Count},
    "InformativeSampler": _SMOTE | {"keep_share": Share},
    "CoverageSampler": _SMOTE
    | {"keep_share": Share, "n_clusters": Count, "max_growth": Annotated[float, Field(ge=1)]},
    "ClassWeightSampler": {},
}
