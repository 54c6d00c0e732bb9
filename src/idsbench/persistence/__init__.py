"""Saved models, their formats, and scoring new flows with them."""
