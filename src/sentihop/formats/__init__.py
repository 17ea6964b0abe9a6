"""From a file's bytes to rows and examples, and from rows to a file."""
