"""Step 1: from a file's rows to the reviews that count, with their groups and their stars."""
