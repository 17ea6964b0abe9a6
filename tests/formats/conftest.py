import pytest

from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_corpus


@pytest.fixture
def read(tmp_path):
    def read(content, name="reviews.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(tmp_path / name, ReadOptions(**options))

    return read
