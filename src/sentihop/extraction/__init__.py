"""Finding the aspects of raw text: its sentences, the annotations to learn from, and the runs."""
