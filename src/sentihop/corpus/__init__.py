"""Raw files in, examples out: fetching, reading, the conflict filter and splits."""
