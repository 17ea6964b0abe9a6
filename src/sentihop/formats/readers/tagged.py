"""A word and its tag on each line, as in CoNLL (BIO, BIOES, `T-POS`) and in PyABSA's `.atepc`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sentihop.corpus.options import ReadOptions
from sentihop.formats.input_file import InputFile
from sentihop.formats.marks.marked import POLARITIES, Mark, MarkedText, marked_stream
from sentihop.formats.rows import RowStream

TAG = r"O|[BIESLUT]+(?:[-_][A-Za-z][\w#-]*)|[BIEST]"
NO_TAG = "a word of the sentence has no tag such as O, B-POS or B-ASP"

# An optional number, the word, other columns, the tag, and PyABSA's label.
_LINE = re.compile(rf"(?:\d+\t(?=\S+\t))?(\S+)(?:\s+\S+){{0,3}}\s+({TAG})(?:\s+(\S+))?")
_NO_WORD = re.compile(r"-DOCSTART-|# ?\w+ ?= |(?i:(word|token)s?\s+(tag|label)s?$)")
_KINDS = {"", "asp", "aspect", "a", "term", "target", "targ"}  # these say what it is, not a label
_NO_LABEL = {"-100", "-999"}


def is_tagged(lines: Sequence[str]) -> bool:
    matches = [_LINE.fullmatch(line) for line in lines if not _NO_WORD.match(line)]
    tags = [match[2] for match in matches if match]
    return len(tags) > max(1, 0.7 * len(matches)) and any(t == "O" or t[1:] for t in tags)


def read_tagged(source: InputFile, lines: Iterator[str], options: ReadOptions) -> RowStream:
    return marked_stream("tagged", ["text"], _joined(_sentences(lines)), options)


def tagged_marks(
    words: Sequence[str], tags: Sequence[str], labels: Sequence[str] = ()
) -> tuple[str, list[Mark]]:
    """The words joined by spaces, and the spans that the tags mark in them."""
    marks: list[Mark] = []
    start, open_kind = 0, None
    for index, (word, tag) in enumerate(zip(words, tags, strict=True)):
        position, _, kind = re.sub("^([a-z]+)_", r"\1-", tag.lower()).partition("-")
        end = start + len(word)
        if kind == open_kind and position[:1] in "ielt" and (before := marks[-1].offsets):
            marks[-1] = marks[-1]._replace(offsets=(before[0], end))
        elif tag != "O":
            label = (labels[index] if labels else "") or ("" if kind in _KINDS else kind)
            marks.append(Mark(offsets=(start, end), label=POLARITIES.get(label.lower(), label)))
        start, open_kind = end + 1, kind if position[:1] in "bit" else None
    return " ".join(words), marks


def _sentences(lines: Iterable[str]) -> Iterator[MarkedText]:
    numbered = enumerate((line.strip().lstrip("\ufeff") for line in lines), 1)
    for _, group in groupby(numbered, lambda pair: bool(pair[1])):
        given = [(number, line) for number, line in group if line and not _NO_WORD.match(line)]
        if not given:
            continue
        parts = [match.groups("") for _, line in given if (match := _LINE.fullmatch(line))]
        if len(parts) < len(given):
            text = " ".join(line.split()[0] for _, line in given)
            at = next(number for number, line in given if not _LINE.fullmatch(line))
            marks = [Mark(line=at, fault=NO_TAG)]
        else:
            # Whatever the words outside aspects have for a label stands for none.
            none = _NO_LABEL | {label for _, tag, label in parts if tag == "O"}
            words, tags, labels = zip(*parts, strict=True)
            text, marks = tagged_marks(words, tags, ["" if x in none else x for x in labels])
            marks = [mark._replace(line=given[0][0]) for mark in marks]
        yield MarkedText(given[0][0], {"text": text}, text, marks)


def _joined(sentences: Iterable[MarkedText]) -> Iterator[MarkedText]:
    """Join the copies of a sentence: PyABSA writes one for each aspect, with only its label."""
    for _, same in groupby(sentences, lambda sentence: sentence.text):
        held, *repeats = same
        for sentence in repeats:
            new = {mark.offsets for mark in sentence.marks if mark.label}
            if not new or any(mark.label and mark.offsets in new for mark in held.marks):
                yield held  # the file has this sentence twice
                held = sentence
                continue
            marks = {mark.offsets: mark for mark in (*sentence.marks, *held.marks)}
            marks |= {mark.offsets: mark for mark in sentence.marks if mark.label}
            held = held._replace(marks=sorted(marks.values(), key=lambda m: m.offsets or (0, 0)))
        yield held
