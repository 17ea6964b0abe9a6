"""A public name, defined in `sentihop.formats`."""

from sentihop.formats.options import ReadOptions

__all__ = ["ReadOptions"]
