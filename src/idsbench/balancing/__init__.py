"""imbalanced-learn samplers."""
