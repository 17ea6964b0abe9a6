"""`sentihop compare`: our variants and other systems' predictions, scored on one test set."""
