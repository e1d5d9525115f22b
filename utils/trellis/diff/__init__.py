"""isel-diff: compiles a file in every cell, runs each, and narrows down a disagreement."""
