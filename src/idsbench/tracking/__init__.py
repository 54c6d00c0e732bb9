"""The MLflow store and the saved model."""
