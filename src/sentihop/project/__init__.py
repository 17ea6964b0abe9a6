"""A project: its parameters and plan, and the work of init, add and upgrade."""
