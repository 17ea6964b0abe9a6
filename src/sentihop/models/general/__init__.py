"""Lets a bundle of `general` be opened as a family's is."""

from sentihop.reviews.model import FAMILY  # noqa: F401
