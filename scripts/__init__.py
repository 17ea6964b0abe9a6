"""What the Makefile runs. None of this is a stage or in the wheel."""
