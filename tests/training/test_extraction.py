from functools import partial

import pyarrow as pa
import pytest

from sentihop.core.records import EXAMPLES, SENTENCES
from sentihop.models.extractor.model import tag
from sentihop.text.tokenizer import Tokenizer, annotate
from sentihop.training.extraction import by_split, find, sentences_of
from sentihop.vectors.store import install, open_table
from tests import sample_data
from tests.predict.bundles import extractor


def tagger():
    table = open_table(install("sample"))
    return partial(tag, extractor()[0].model, lookup=lambda words: table.lookup(words)[0])


def test_annotations_keep_conflicts_and_bare_sentences_and_follow_the_split():
    examples = [
        ("train", "Odd tea. Good jam", 14, 17, "positive"),
        ("train", "Odd tea. Good jam", 4, 7, "conflict"),
        ("test", "Odd tea. Good jam", 4, 7, "neutral"),
        ("robustness", "Bad jam", 4, 7, "negative"),
    ]
    texts = [("validation", examples[0][1]), ("train", "We left"), ("train", "We left")]
    texts += [("test", examples[0][1]), ("robustness", "Bad jam")]
    tables = [
        pa.Table.from_pylist([dict(zip(schema.names, r, strict=False)) for r in rows], schema)
        for rows, schema in ((examples, EXAMPLES), (texts, SENTENCES))
    ]
    splits = by_split(annotate(*tables, Tokenizer("en")))
    aspects = {name: [text.aspects for text in own] for name, own in splits.items()}
    assert aspects == {"validation": [[(4, 7), (14, 17)]], "train": [[]], "test": [[(4, 7)]]}
    assert [s.tags for s in sentences_of(splits["validation"])] == [[0, 1, 0], [0, 1]]


@pytest.mark.slow
def test_it_finds_most_aspects_of_sentences_that_it_has_not_seen():
    texts = by_split(sample_data.annotations())["validation"]
    found = find(tagger(), texts)
    assert found == extractor()[0].row["validation"]
    right = sum(len({*text.aspects} & {*own}) for text, own in zip(texts, found, strict=True))
    f1 = 2 * right / (sum(map(len, found)) + sum(len(text.aspects) for text in texts))
    assert extractor()[0].merit == pytest.approx(100 * f1)
    assert f1 > 0.5


@pytest.mark.slow
def test_batch_mates_change_no_tag():
    sentences = sentences_of(by_split(sample_data.annotations())["train"]) * 2
    assert sum(len(sentence.words) for sentence in sentences) > 2048  # more than one batch
    together, alone = tagger()(sentences), tagger()
    for sentence, tags in list(zip(sentences, together, strict=True))[::13]:
        assert alone([sentence])[0].tolist() == tags.tolist()
