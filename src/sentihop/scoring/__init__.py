"""Scores, their uncertainty, and the papers' figures to set them against."""
