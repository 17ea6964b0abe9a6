"""What `compact` and the extractor share. The papers' models use none of it."""
