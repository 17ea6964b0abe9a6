import pytest

from sentihop.core.errors import SentihopError
from sentihop.core.records import Example, Opinion
from sentihop.corpus.read import read_corpus
from sentihop.formats.marks.marked import MERGED
from sentihop.formats.terms import MOVED, NULL_TARGET

TEXT = "Tea & more Tea"


@pytest.fixture
def read(tmp_path):
    def read(*elements, prolog=""):
        lines = [f"{prolog}<sentences>", "<sentence><text>Tea &amp; more Tea</text>", *elements]
        lines.append("</sentence><sentence><text>Hello.</text></sentence></sentences>")
        (tmp_path / "data.xml.gold").write_text("\n".join(lines), encoding="utf-8")
        return read_corpus(tmp_path / "data.xml.gold")

    return read


def opinion(target, polarity, start, end):
    return f'<Opinion target="{target}" polarity="{polarity}" from="{start}" to="{end}"/>'


def test_offsets_say_which_occurrence_is_meant(read):
    corpus = read('<aspectTerm term="Tea" polarity="conflict" from="11" to="14"/>')
    assert corpus.examples == [Example(TEXT, 11, 14, "conflict")]
    assert (corpus.sentences, corpus.skipped) == ([TEXT, "Hello."], {})


def test_aspects_may_lack_labels(read):
    assert read('<aspectTerm term="Tea" from="0" to="3"/>').examples == [Example(TEXT, 0, 3)]


def test_a_file_without_aspects_gives_its_sentences(read):
    corpus = read()
    assert (corpus.examples, corpus.has_aspects) == ([Example(TEXT), Example("Hello.")], False)


def test_opinions_on_one_span_are_one_example(read):
    corpus = read(
        opinion("Tea", "positive", 0, 3),
        opinion("Tea", "positive", 11, 14),
        opinion("NULL", "negative", 0, 0),
        opinion("Tea", "positive", 0, 3),
        opinion("Tea", "negative", 11, 14),
    )
    assert corpus.examples == [Example(TEXT, 0, 3, "positive"), Example(TEXT, 11, 14, "conflict")]
    assert (corpus.skipped, corpus.repaired) == ({NULL_TARGET: [5]}, {MERGED: [3, 4]})


@pytest.mark.parametrize(("start", "end"), [(6, 40), (-3, 0), ("six", 10)])
def test_offsets_outside_the_text_are_repaired(read, start, end):
    corpus = read(opinion("more", "neutral", start, end))
    assert (corpus.examples, corpus.repaired) == ([Example(TEXT, 6, 10, "neutral")], {MOVED: [3]})


def test_categories_are_kept_as_opinions(read):
    corpus = read(
        '<Opinion target="Tea" category="DRINKS" polarity="positive" from="0" to="3"/>',
        '<Opinion target="NULL" category="PRICE" polarity="negative" from="0" to="0"/>',
        '<aspectCategory category="food" polarity="neutral"/>',
    )
    assert set(corpus.opinions) == {
        Opinion(TEXT, 0, 3, "positive", category="DRINKS"),
        Opinion(TEXT, label="negative", category="PRICE"),
        Opinion(TEXT, label="neutral", category="food", whole_text=True),
    }


@pytest.mark.parametrize(
    ("element", "message"),
    [
        ('<aspectTerm term="Tea & milk"/>', "line 3: malformed XML.*&amp;"),
        ('<Opinion category="FOOD" polarity="positive"/>', "categories only"),
        ("<a>" * 200, "line 3: is nested more deeply"),
    ],
)
def test_faults_are_named_with_their_place(read, element, message):
    with pytest.raises(SentihopError, match=rf"data\.xml\.gold.*{message}"):
        read(element)


@pytest.mark.parametrize("entity", ['"ha"', 'SYSTEM "other.txt"'])
def test_entities_are_refused(read, entity):
    with pytest.raises(SentihopError, match=r"line 1: declares XML entities.*Remove"):
        read("<text>&a;</text>", prolog=f"<!DOCTYPE sentences [<!ENTITY a {entity}>]>")
