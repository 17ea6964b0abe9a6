"""Examples in, numbers out: tokens, word vectors and the vocabulary."""
