"""The work of compare, diff, check and comment."""
