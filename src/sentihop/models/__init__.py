"""The papers' models, one folder or file for each family."""
