"""The work of `diff`, `check` and `comment`."""
