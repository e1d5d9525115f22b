"""A seeded generator of IR that is well defined for every argument."""
