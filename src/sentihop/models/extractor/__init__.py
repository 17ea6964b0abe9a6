"""The light extractor: it finds aspects without a transformer, and judges none."""
