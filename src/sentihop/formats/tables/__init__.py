"""What the readers of all tables share: finding the header, the text and nested reviews."""
