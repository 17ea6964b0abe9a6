"""No text that scores or chooses a model may train it."""

from sentihop.reviews.training import corpora
from sentihop.reviews.training.corpora import OpinionCorpus, read_corpora

FILES = {
    "a_train": ["good tea", "good cake", "good cake", "good soup", "good fish", "good rice"],
    "a_dev": ["Good tea !", "good soup"],
    "b_test": ["good soup"],
    "others": ["GOOD FISH"],
}


def test_a_text_stays_only_in_its_last_split_and_a_borrowed_one_in_none(tmp_path, monkeypatch):
    for name, texts in FILES.items():
        (tmp_path / name).write_text("".join(f"{text}####[([1], [0], 'POS')]\n" for text in texts))
    splits = {"train": ("a_train",), "validation": ("a_dev",)}
    known = {
        "a": OpinionCorpus("A", "food", splits, "", "", borrowed=("others",)),
        "b": OpinionCorpus("B", "food", {"test": ("b_test",)}, "", ""),
    }
    monkeypatch.setattr(corpora, "CORPORA", known)
    monkeypatch.setattr(
        corpora, "published_files", lambda names, root: {n: root / n for n in names}
    )
    read = {
        name: [(r["split"], r["text"]) for r in rows]
        for name, rows in read_corpora(tmp_path).items()
    }
    assert read == {
        "a": [("validation", "Good tea!"), ("train", "good cake"), ("train", "good rice")],
        "b": [("test", "good soup")],
    }
