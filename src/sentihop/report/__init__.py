"""The comparison report, its figures and its error browser."""
