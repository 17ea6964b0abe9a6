"""The model card of `general`."""
