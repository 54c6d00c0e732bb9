"""Splits, encoding and the leak audit."""
