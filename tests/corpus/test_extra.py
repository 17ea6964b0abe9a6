from sentihop.corpus.extra import HELD_OUT, OTHER_LABEL, Source, cleared, read_source
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.sources import published_files
from sentihop.corpus.split_settings import SplitSettings
from sentihop.records import Example
from tests import sample_data


def test_a_source_gives_just_the_pipeline_s_training_split():
    files = published_files(sample_data.PARAMS["published"]["sample"], sample_data.ROOT)
    settings = SplitSettings(**sample_data.PARAMS["datasets"]["sample"]["split"])
    source, rows = (
        read_source(files, ReadOptions(), settings),
        sample_data.tokens("sample").to_pylist(),
    )
    training = [
        (r["text"], r["start"], r["end"], r["label"]) for r in rows if r["split"] == "train"
    ]
    assert [example[:4] for example in source.examples] == training
    assert {r["text"] for r in rows if r["split"] != "train"} <= set(source.held_out)


def test_texts_held_out_anywhere_go_whatever_their_case_and_punctuation():
    texts = ["The tea, was GOOD !", "Jam is fine", "Pie is off", "Soup is hot"]
    examples = [Example(text, 0, 3, label) for text, label in zip(texts, "aaab", strict=True)]
    sources = {"one": Source(examples, []), "two": Source([], ["jam  is fine."])}
    result = cleared(sources, ["the tea was good"], {"a"})
    assert result == {"one": ([examples[2]], {HELD_OUT: 2, OTHER_LABEL: 1}), "two": ([], {})}
