"""From our protocol to the one that Tang et al. most likely used, one change at a time."""
