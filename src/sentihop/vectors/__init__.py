"""Tables of word vectors, and a dataset's vocabulary."""
