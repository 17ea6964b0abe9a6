"""One folder for each family of models, and in `base` what they share."""
