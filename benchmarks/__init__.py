"""`make bench`: each fast path beside its baseline. None of this is a stage or in the wheel."""
