"""Models around a model. `external` makes another library's classifier fit to be wrapped."""
