"""The sentihop command: thin wrappers round plain functions."""
