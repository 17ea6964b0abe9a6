from sentihop.core.records import Example
from stages import extra


def test_texts_held_out_anywhere_go_whatever_their_case_and_punctuation(monkeypatch, capsys):
    texts = ["The tea, was GOOD !", "Jam is fine", "Pie is off", "Soup is hot"]
    examples = [Example(text, 0, 3, label) for text, label in zip(texts, "aaab", strict=True)]
    training = {"target": [Example("the tea was good", 4, 7, "a")], "one": examples, "two": []}
    held_out = {"target": ["the tea was good"], "one": [], "two": ["jam  is fine."]}
    monkeypatch.setattr(extra, "training", training.get)
    monkeypatch.setattr(extra, "texts", lambda name, *splits: list(held_out[name]))
    assert extra.gather("target", ["one", "two"]) == [{"split": "one", **examples[2]._asdict()}]
    assert capsys.readouterr().err.splitlines() == [
        "one: 1 examples for target",
        f"one: left out 2: {extra.HELD_OUT}",
        f"one: left out 1: {extra.OTHER_LABEL}",
        "two: 0 examples for target",
    ]
