"""Small model-written and model-labelled files, each with a trait of the field's public files."""

import bz2
import gzip
import lzma
from pathlib import Path

import pytest

from sentihop.core.errors import SentihopError
from sentihop.corpus.options import ReadOptions
from sentihop.corpus.read import read_corpus
from sentihop.formats import cells, terms
from sentihop.formats.marks import marked
from sentihop.formats.readers import delimited

CASES = Path(__file__).parent / "cases"
THREE = [("lid", "negative"), ("handle", "positive"), ("motor", "neutral")]
NOTES = {  # file -> the reasons for what is skipped, and for what is repaired
    "triplets.txt": ({terms.NULL_TARGET: [3]}, {}),
    "quads.txt": ({terms.NULL_TARGET: [3]}, {}),
    "tagged.conll": ({}, {}),
    "tagged.atepc": ({}, {}),
    "doccano.jsonl": ({}, {}),
    "label_studio.json": ({}, {}),
    "nested.json": ({}, {}),
    "one_bad_offset.xml": ({}, {terms.MOVED: [3]}),
    "lowercased_term.xml": ({}, {marked.CASE: [3, 7]}),
    "packed.csv.gz": ({}, {}),
}


UNPACKED = [name for name in NOTES if not name.endswith(".gz")]


def aspects(corpus):
    return [(example.aspect.lower(), example.label) for example in corpus.examples]


@pytest.mark.parametrize("name", NOTES)
def test_each_gives_the_three_aspects(name):
    corpus = read_corpus(CASES / name)
    assert (aspects(corpus), corpus.skipped, corpus.repaired) == (THREE, *NOTES[name])
    assert len({example.text for example in corpus.examples}) == 2


@pytest.mark.parametrize("name", [*UNPACKED, "workbook.xlsx"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_neither_the_name_nor_compression_matters(read, name, pack):
    expected = read_corpus(CASES / name).examples
    assert read(pack((CASES / name).read_bytes()), "data").examples == expected


@pytest.mark.parametrize("name", UNPACKED)
def test_the_aspects_can_be_ignored(name):
    corpus = read_corpus(CASES / name, ReadOptions(aspect=""))
    assert not corpus.has_aspects
    assert [example.text[:8].lower() for example in corpus.examples][1] == "it has a"


@pytest.mark.parametrize(
    ("name", "neutral", "categories"),
    [
        ("triplets.txt", "has", {None}),
        ("quads.txt", None, {"build quality", "design", "durability"}),
    ],
)
def test_every_opinion_is_kept(name, neutral, categories):
    opinions = read_corpus(CASES / name).opinions
    assert [(opinion.aspect, opinion.words, opinion.label) for opinion in opinions] == [
        ("lid", "cracked", "negative"),
        ("handle", "sturdy", "positive"),
        ("motor", neutral, "neutral"),
        (None, "Stopped working", "negative"),
    ]
    assert {opinion.category for opinion in opinions} == categories


@pytest.mark.parametrize("name", ["setfit.csv", "target_offsets.xml"])
def test_the_file_says_which_occurrence_is_meant(name):
    corpus = read_corpus(CASES / name)
    spans = [(8, 11, "negative"), (29, 32, "positive"), (9, 14, "neutral")]
    assert ([example[1:4] for example in corpus.examples], corpus.repaired) == (spans, {})


def test_a_stray_quote_is_named_and_its_rows_are_read():
    corpus = read_corpus(CASES / "stray_quote.csv")
    assert [example.aspect for example in corpus.examples] == ["handle", "cord", "motor"]
    note = f"{delimited.STRAY_QUOTE}: the quote on line 2 would swallow 3 more lines"
    assert (corpus.repaired, corpus.skipped) == ({note: [2]}, {cells.EXTRA_CELLS: [3]})


def test_merged_cells_escapes_and_error_values():
    corpus = read_corpus(CASES / "workbook.xlsx")
    assert (aspects(corpus), corpus.skipped) == ([*THREE, ("cord", None)], {})
    assert corpus.examples[2].text == "It has a motor 😀"


@pytest.mark.parametrize("name", ["no_header.tsv", "no_header.txt"])
def test_a_missing_header_is_named_with_the_option_that_reads_every_row(read, name):
    content = (CASES / "no_header.tsv").read_bytes()
    with pytest.raises(SentihopError, match=r"header is missing.*--no-header"):
        read(content, name)
    corpus = read(content, name, no_header=True)
    assert [example.label for example in corpus.examples] == ["0", "1", "0"]
    assert (corpus.examples[0].text, corpus.lines) == ("The lid cracked on day two.", [1, 2, 3])


@pytest.mark.parametrize("name", ["survey_export.csv", "store_export.csv"])
def test_exports_give_their_two_texts(name):
    corpus = read_corpus(CASES / name)
    assert corpus.sentences == ["The lid cracked on day two.", "The handle is sturdy."]


def test_utf_8_with_few_other_letters_is_utf_8():
    assert read_corpus(CASES / "prices.csv").sentences == ["Soup was £5, bread €2."]
