"""Training `general`: the loss, the epochs, and the choice of its thresholds."""
