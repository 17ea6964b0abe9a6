"""Fitting variants to a dataset, over seeds and sweeps."""
