"""The study of the `general` model: its training, its scores by domain, and adapting it."""
