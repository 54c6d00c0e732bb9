"""One job: build it, evaluate it, and track it."""
