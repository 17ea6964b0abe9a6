"""A Markdown report as the HTML of the explorer's page, with its figures and links built in."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote, urlencode

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sentihop.report.contents import headings
from sentihop.report.titles import variant_title
from sentihop.scoring.results import Results
from sentihop.scoring.slices import TITLES

PAGE = "explore.html"
PAGES_OWN_IDS = ("report", "errors", "filters", "status", "examples", "data", "previous", "next")
SLICES_NOTE = (
    "Each figure is a mean over the model’s seeds. A slice’s name opens its examples, and a figure "
    "opens the errors of one of those runs."
)
_SLICE_NAMES = {title: name for name, title in TITLES.items()}


def article(report: str, figures: Mapping[str, bytes], datasets: Sequence[Results]) -> str:
    """`figures` holds the report's SVG files by the paths that it gives."""
    markdown = MarkdownIt("js-default")  # GitHub's tables, and no raw HTML
    tokens = markdown.parse(report)
    for opening, _, anchor in headings(tokens):
        opening.attrSet("id", f"{anchor}-section" if anchor in PAGES_OWN_IDS else anchor)
    heading = ""
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _text(tokens[index + 1])
        elif token.type == "table_open":
            for results in datasets:
                if heading.endswith(f" {results.name}"):
                    _link_slices(tokens[index:], results)
        for child in token.children or []:
            if child.type == "image":
                _embed(child, figures)
            elif child.type == "link_open" and str(child.attrs["href"]).startswith(PAGE):
                child.attrSet("href", str(child.attrs["href"]).removeprefix(PAGE) or "#errors")
    return markdown.renderer.render(tokens, markdown.options, {})


def _text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or [])


def _embed(image: Token, figures: Mapping[str, bytes]) -> None:
    if svg := figures.get(unquote(str(image.attrs["src"]))):
        image.attrSet("src", f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}")
    else:  # the figure of speeds would make this page differ from run to run too
        image.type, image.content = "text", f"{image.content}: see {image.attrs['src']}."


def _link_slices(tokens: list[Token], results: Results) -> None:
    """If the table that the tokens start with has a column a slice, link it to the examples."""
    header, *rows = _rows(tokens)
    slices = [_SLICE_NAMES.get(re.sub(r" \([\d,]+\)$", "", _text(cell))) for cell in header]
    if not any(slices):
        return
    titles = {variant_title(v, runs[0]["hops"]): v for v, runs in results.headline.items()}
    for cell, name in zip(header, slices, strict=True):
        if name:
            _link(cell, dataset=results.name, slice=name)
    for row in rows:
        # Extra data may follow a title. An optional model's row has no runs here, and no links.
        model = _text(row[0])
        variant = titles.get(model) or titles.get(model.partition(" + ")[0])
        for cell, name in zip(row, slices, strict=True):
            if name and variant:
                _link(cell, dataset=results.name, variant=variant, slice=name, outcome="wrong")
    end = next(token for token in tokens if token.type == "table_close")
    end.type, end.content = "html_block", f'</table>\n<p class="note">{SLICES_NOTE}</p>\n'


def _rows(tokens: list[Token]) -> Iterator[list[Token]]:
    """The cells of the first table."""
    cells: list[Token] = []
    for token in tokens:
        if token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close":
            yield cells
            cells = []
        elif token.type == "table_close":
            return


def _link(cell: Token, **filters: str) -> None:
    opening = Token("link_open", "a", 1, attrs={"href": f"?{urlencode(filters)}#errors"})
    cell.children = [opening, *(cell.children or []), Token("link_close", "a", -1)]
