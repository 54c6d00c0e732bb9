"""A fold's rows as a model's inputs, and what those inputs give away."""
