"""The XML of SemEval 2014 and MAMS (`aspectTerm`), and of SemEval 2015 and 2016 (`Opinion`)."""

from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from sentihop.corpus.options import ReadOptions
from sentihop.formats import limits
from sentihop.formats.input_file import InputFile
from sentihop.formats.marks.lists import mark_of
from sentihop.formats.marks.marked import Mark, MarkedText, marked_stream
from sentihop.formats.rows import RowStream

OUTSIDE = "the aspect is outside any <sentence>"


@dataclass
class _Sentence:
    line: int
    id: str | None
    pieces: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    categories: list[Mark] = field(default_factory=list)
    fault: str | None = None

    def marked(self) -> MarkedText:
        text = "".join(self.pieces)
        cells = {"id": self.id, "text": text}
        return MarkedText(self.line, cells, text, self.marks, self.fault, self.categories)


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
            self.sentences.append(_Sentence(line, attrs.get("id") or attrs.get("sid")))
        elif name in ("aspectTerm", "Opinion", "aspectCategory"):
            # A term has an <Opinion> for each of its categories.
            mark = mark_of(dict(attrs.items()))._replace(line=line, merges=name == "Opinion")
            if "sentence" in self.open:
                sentence = self.sentences[-1]
                (sentence.categories if name == "aspectCategory" else sentence.marks).append(mark)
            elif mark.term:
                self.sentences.append(_Sentence(line, None, marks=[mark], fault=OUTSIDE))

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
    if all(sentence.fault for sentence in sentences):
        raise source.error("has no <sentence> element. Give XML in SemEval's markup, or a table.")
    if not any(mark.term or mark.offsets for s in sentences for mark in s.marks):
        if collector.has_categories and options.aspect != "":
            raise source.error(
                "has aspect categories only, no aspect terms. The models need a term in the text: "
                "give a file with <aspectTerm term=...> or <Opinion target=...>."
            )
        options = options.model_copy(update={"aspect": ""})
    return marked_stream("semeval", ["id", "text"], map(_Sentence.marked, sentences), options)
