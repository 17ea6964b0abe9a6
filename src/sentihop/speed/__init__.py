"""Measuring speed, always beside a plain baseline."""
