"""The papers' further experiments: the gap to MemNet's figures, and times."""
