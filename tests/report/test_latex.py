import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentihop.report import latex
from sentihop.report.markdown import bold, table, table_of

PIECES = [*"\\{}$&#%_~^<>|[]*`\"'-, \n\x00a", r"\input{x}", "^^5c", r"\\", "**"]
HARMLESS = re.compile(r"\\[&%$#_{}]|\\text[a-z]+\{\}|\{(\\char34|[][*]|)\}")


def test_a_table_is_set_in_booktabs_with_its_alignment_and_bold():
    rows = [[bold("a_b"), "−1.5", "64.9–73.2"], ["[c]", "", 3]]
    tex = latex.table("my 5%", table(["Model", "Gain", "95% interval"], rows), "R&D").splitlines()
    assert tex[3:5] == [r"\caption{R\&D}", r"\label{tab:my20525}"]
    assert tex[6:-1] == [
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r"Model & Gain & 95\% interval \\",
        r"\midrule",
        r"\textbf{a\_b} & $-$1.5 & 64.9--73.2 \\",
        r"{[}c{]} &  & 3 \\",
        r"\bottomrule",
        r"\end{tabular}}",
    ]


def test_the_notes_under_a_table_join_its_caption_as_text():
    markdown = table_of([{"Model": "a"}], notes=["A learns from 5% of *b*.", "B does not."])
    tex = latex.table("name", markdown, "Scores.").splitlines()
    assert tex[3] == r"\caption{Scores. A learns from 5\% of {*}b{*}. B does not.}"
    assert tex[10:12] == [r"a \\", r"\bottomrule"]


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("a---b", "a-{}-{}-b"),
        ("~^", r"\textasciitilde{}\textasciicircum{}"),
        ("café\n\n#1", r"café  \#1"),
    ],
)
def test_text_is_printed_as_it_is(text, tex):
    assert latex.escape(text) == tex


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_text_becomes_a_command_or_leaves_its_cell(text):
    lines = latex.table("name", table("ab", [[text, "end"]]), text).splitlines()
    assert len(lines) == 14
    cell = lines[10].removesuffix(r" & end \\")
    caption = lines[3].removeprefix(r"\caption{").removesuffix("}")
    assert not re.search(r"[][\\{}$&#%_~^<>|*`\"]", HARMLESS.sub("", cell + caption))
