"""The functions that a family has."""

from sentihop.reviews.model.model import fit, predict  # noqa: F401
