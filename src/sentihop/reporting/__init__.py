"""Pages, figures and diffs made from result tables."""
