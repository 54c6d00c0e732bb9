"""Metrics, pictures and explanations."""
