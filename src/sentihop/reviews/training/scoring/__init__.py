"""Scoring a trained `general` on every test corpus, for its model card."""
