"""Where a dataset's files come from, and how its examples are filtered and split."""
