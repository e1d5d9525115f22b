"""The kinds of corpus that `utils/corpus` runs. Each has its `NAMES` and its `main`."""
