"""The training loop, with its seeds, folds and workers."""
