"""Level files: one reader for each family, and the writers."""
