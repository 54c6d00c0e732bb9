"""Bytes to typed tables, kept as Parquet."""
