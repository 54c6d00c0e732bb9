"""Which rows train and which test, and the audit of that."""
