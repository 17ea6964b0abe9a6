from sentihop.core.records import Example
from sentihop.corpus.extra import HELD_OUT, OTHER_LABEL, Source, cleared


def test_texts_held_out_anywhere_go_whatever_their_case_and_punctuation():
    texts = ["The tea, was GOOD !", "Jam is fine", "Pie is off", "Soup is hot"]
    examples = [Example(text, 0, 3, label) for text, label in zip(texts, "aaab", strict=True)]
    sources = {"one": Source(examples, []), "two": Source([], ["jam  is fine."])}
    result = cleared(sources, ["the tea was good"], {"a"})
    assert result == {"one": ([examples[2]], {HELD_OUT: 2, OTHER_LABEL: 1}), "two": ([], {})}
