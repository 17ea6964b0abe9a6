"""Step 3: opinions that speak of the same thing are grouped into themes."""
