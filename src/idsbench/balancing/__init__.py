"""imbalanced-learn samplers. Each loads on first use: imbalanced-learn is slow to import."""

from idsbench._runtime.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        "ClassWeightSampler": "class_weight",
        "CoverageSampler": "coverage",
        "InformativeSampler": "informative",
        "SMOTESampler": "smote",
        "UnderSampler": "undersample",
    },
)
