"""Step 4: each theme's counts, quotes, cost in stars and changes between groups."""
