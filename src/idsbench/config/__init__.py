"""Composing and checking a job. It imports nothing heavy, so a config error answers at once."""
