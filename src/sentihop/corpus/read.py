"""Public names, defined in `sentihop.formats`."""

from sentihop.formats.read import Corpus, read_corpus, stream_rows

__all__ = ["Corpus", "read_corpus", "stream_rows"]
