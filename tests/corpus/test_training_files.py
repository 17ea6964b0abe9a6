import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_training_file


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        ("text,rating\nGood,5\n", "Name their column with --label-column"),
        ("text,label\nGood,\n", "Add them"),
        ("text\nGood\n", "Add them"),
    ],
)
def test_a_file_without_labels_is_refused_with_the_remedy(tmp_path, content, remedy):
    file = tmp_path / "reviews.csv"
    file.write_text(content)
    with pytest.raises(SentihopError, match=f"mine has no labels. {remedy}"):
        read_training_file(file, "mine", "train", False, ReadOptions())
