"""Step 2: a model finds the opinions of each review."""
