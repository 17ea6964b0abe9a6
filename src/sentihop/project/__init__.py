"""A DVC project as a whole: copying it, adding to it and checking it."""
