"""A Markdown table of the report as a LaTeX table, so that both hold the same figures."""

import re
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sentihop.display.wording import printable
from sentihop.report.markdown import Markdown

_SPELLED = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"{\char34}",  # babel makes it a command
    # At the start of a row, `\\` would take these as its options, and booktabs' rules too.
    **{character: f"{{{character}}}" for character in "[]*"},
    # The report's own signs, not all of which pdfLaTeX knows.
    "−": "$-$",
    "–": "--",
    "’": "'",
    "→": r"$\rightarrow$",
    "↓": r"$\downarrow$",
}
_SPECIAL = re.compile(rf"[{re.escape(''.join(_SPELLED))}]|([-',])(?=\1)")
_MARKUP = {"strong_open": r"\textbf{", "em_open": r"\emph{", "strong_close": "}", "em_close": "}"}
_PARSER = MarkdownIt("js-default")  # GitHub's tables, and no raw HTML


def escape(text: str) -> str:
    """Empty braces keep two hyphens, apostrophes or commas from becoming one sign."""
    return _SPECIAL.sub(lambda found: _SPELLED.get(found[0], found[0] + "{}"), printable(text))


def table(name: str, markdown: Markdown, caption: str) -> str:
    """A float with the label `tab:NAME`, which shrinks if it is wider than the line."""
    columns, rows = "", list[list[str]]()
    for token in _PARSER.parse(markdown):
        if token.type == "th_open":
            columns += "r" if token.attrs.get("style") == "text-align:right" else "l"
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append("".join(map(_inline, token.children or [])))
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    lines = [
        r"% Written by sentihop. It needs \usepackage{booktabs,graphicx}.",
        r"\begin{table}[tbp]",
        r"\centering",
        rf"\caption{{{escape(caption)}}}",
        rf"\label{{tab:{re.sub('[%~]', '', quote(name))}}}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        header,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _inline(token: Token) -> str:
    return _MARKUP.get(token.type) or escape(token.content)
