"""Which files are which dataset, edition and part, and where to get them."""
