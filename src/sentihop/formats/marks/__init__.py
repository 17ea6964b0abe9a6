"""Opinions as a file lists them beside a text, and the rows that they become."""
