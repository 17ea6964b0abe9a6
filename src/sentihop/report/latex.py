"""A Markdown table of the report as a LaTeX table, so that both hold the same figures."""

import re
from itertools import pairwise
from urllib.parse import quote

import pandas as pd

from sentihop.display.wording import printable
from sentihop.report.markdown import PARSER, Markdown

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


def escape(text: str) -> str:
    """Empty braces keep two hyphens, apostrophes or commas from becoming one sign.

    The escaping of pandas and of tabulate lets through `[`, `*`, `"` and the report's own signs.
    """
    return _SPECIAL.sub(lambda found: _SPELLED.get(found[0], found[0] + "{}"), printable(text))


def table(name: str, markdown: Markdown, caption: str) -> str:
    """A float labelled `tab:NAME`, which shrinks to fit the line. Notes join its caption."""
    columns, rows, sentences = "", list[list[str]](), [escape(caption)]
    for before, token in pairwise(PARSER.parse(markdown)):
        if token.type == "th_open":
            columns += "r" if token.attrs.get("style") == "text-align:right" else "l"
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            parts = (
                _MARKUP.get(part.type) or escape(part.content) for part in token.children or []
            )
            (sentences if before.type == "paragraph_open" else rows[-1]).append("".join(parts))
    tabular = pd.DataFrame(rows[1:], columns=rows[0]).to_latex(index=False, column_format=columns)
    lines = [
        r"% Written by sentihop. It needs \usepackage{booktabs,graphicx}.",
        r"\begin{table}[tbp]",
        r"\centering",
        rf"\caption{{{' '.join(sentences)}}}",
        rf"\label{{tab:{re.sub('[%~]', '', quote(name))}}}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        tabular.strip() + "}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
