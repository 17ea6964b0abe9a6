"""Adapting `general` to a user's labelled reviews, and whether that helped."""
