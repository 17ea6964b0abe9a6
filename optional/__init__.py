"""Costly work that is off by default."""
