"""One reader for each format of file. `formats.recognition` chooses among them."""
