"""The XML of SemEval 2014 and MAMS (`aspectTerm`), and of SemEval 2015 and 2016 (`Opinion`)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from sentihop.core.records import CONFLICT, Example
from sentihop.formats import limits, terms
from sentihop.formats.cells import NO_ASPECT, clean_label, text_fault, whole_number
from sentihop.formats.input_file import InputFile
from sentihop.formats.options import ReadOptions
from sentihop.formats.rows import WITHOUT_ASPECTS, Row, RowStream

NULL_TARGET = "the opinion's target is NULL, so it has no span"
MERGED = "a further opinion on the same span, merged with the first"


class _Mention(NamedTuple):
    line: int
    attributes: dict[str, str]
    is_opinion: bool

    @property
    def term(self) -> str | None:
        return self.attributes.get("target" if self.is_opinion else "term")


@dataclass
class _Sentence:
    line: int
    id: str | None
    pieces: list[str] = field(default_factory=list)
    mentions: list[_Mention] = field(default_factory=list)


class _Collector(ContentHandler):
    """Parses a file into its sentences. SAX, unlike a tree, knows each element's line."""

    def __init__(self, source: InputFile) -> None:
        super().__init__()
        self.source, self.parser = source, create_parser()
        self.open: list[str] = []
        self.sentences: list[_Sentence] = []
        self.has_categories = False

    def parse(self) -> None:
        self.parser.setContentHandler(self)
        try:
            for piece in self.source.lines() if self.source.encoding else self.source.blocks():
                self.parser.feed(piece)
            self.parser.close()
        except SAXParseException as error:
            column = (error.getColumnNumber() or 0) + 1
            raise self.source.error(
                f"malformed XML at column {column}: {error.getMessage()}. "
                "Mend it there (& is written &amp;, and the encoding must be the declared one), "
                "or get a whole copy of the file.",
                error.getLineNumber(),
            ) from None
        except DefusedXmlException:
            raise self.source.error(
                "declares XML entities or refers to an external file, which is refused as unsafe. "
                "Remove the <!DOCTYPE ...> and write the text out.",
                self.parser.getLineNumber(),
            ) from None
        except (LookupError, ValueError) as error:
            raise self.source.error(f"{error}. Save it as UTF-8 and declare that.", 1) from None

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        line = self.parser.getLineNumber()
        self.open.append(name)
        if len(self.open) > limits.XML_DEPTH:
            raise self.source.error(
                f"is nested more deeply than the limit of {limits.XML_DEPTH}. Flatten it.", line
            )
        self.has_categories |= "category" in attrs
        if name == "sentence":
            self.sentences.append(_Sentence(line, attrs.get("id")))
        elif name in ("aspectTerm", "Opinion") and "sentence" in self.open:
            mention = _Mention(line, dict(attrs.items()), name == "Opinion")
            self.sentences[-1].mentions.append(mention)
        elif name == "aspectTerm" or (name == "Opinion" and "target" in attrs):
            raise self.source.error(f"<{name}> is outside any <sentence>. Move it into one.", line)

    def endElement(self, name: str) -> None:
        self.open.pop()

    def characters(self, content: str) -> None:
        if "text" in self.open and "sentence" in self.open:
            self.sentences[-1].pieces.append(content)


def read_semeval(source: InputFile, options: ReadOptions) -> RowStream:
    """A row for each aspect, and one for each sentence that has none."""
    collector = _Collector(source)
    collector.parse()
    sentences = collector.sentences
    if not sentences:
        raise source.error("has no <sentence> element. Give XML in SemEval's markup, or a table.")
    mentions = [mention for sentence in sentences for mention in sentence.mentions]
    if collector.has_categories and all(mention.term is None for mention in mentions):
        raise source.error(
            "has aspect categories only, no aspect terms. The models need a term in the text: "
            "give a file with <aspectTerm term=...> or <Opinion target=...>."
        )
    rows = [row for s in sentences for row in _rows(source, s, bool(mentions), options)]
    roles = ["text", "aspect", "start", "end", "label"] if mentions else ["text"]
    return RowStream("semeval", ["id", *roles], {role: role for role in roles}, rows)


def _rows(
    source: InputFile, sentence: _Sentence, has_aspects: bool, options: ReadOptions
) -> Iterator[Row]:
    text = "".join(sentence.pieces)
    cells = {"id": sentence.id, "text": text}
    fault = text_fault(text)
    if not sentence.mentions:
        reason = fault or (WITHOUT_ASPECTS if has_aspects else None)
        example = None if reason else Example(text)
        yield Row(sentence.line, cells, "" if fault else text, example, reason)

    rows: dict[object, Row] = {}
    for index, mention in enumerate(sentence.mentions):
        given, term = mention.attributes, (mention.term or "").strip()
        own = {"aspect": mention.term, "start": given.get("from"), "end": given.get("to")}
        own = {**cells, **own, "label": given.get("polarity")}
        if fault or not term or (mention.is_opinion and term == "NULL"):
            reason = fault or (NULL_TARGET if term else NO_ASPECT)
            rows[index] = Row(mention.line, own, "" if fault else text, None, reason)
            continue
        span, note = terms.place(text, term, _offsets(source, mention, text), options.ignore_case)
        if span is None:
            rows[index] = Row(mention.line, own, text, None, note)
            continue
        example = Example(text, *span, clean_label(given.get("polarity", "")))
        row = Row(mention.line, own, text, example, None, (note,) if note else ())
        key = span if mention.is_opinion else index  # a term has an opinion for each category
        rows[key] = _merged(rows[key], example.label) if key in rows else row
    yield from rows.values()


def _merged(row: Row, label: str | None) -> Row:
    assert row.example is not None
    example = row.example if row.example.label == label else row.example._replace(label=CONFLICT)
    return row._replace(example=example, repairs=(*row.repairs, MERGED))


def _offsets(source: InputFile, mention: _Mention, text: str) -> tuple[int, int] | None:
    given = mention.attributes.get("from", ""), mention.attributes.get("to", "")
    if given == ("", ""):
        return None
    start, end = map(whole_number, given)
    if start is None or end is None or not 0 <= start <= end <= len(text):
        raise source.error(
            f'the offsets from="{given[0]}" to="{given[1]}" of {mention.term!r} are outside its '
            f"text of {len(text)} characters. Correct them, or remove both to have the term found.",
            mention.line,
        )
    return start, end
