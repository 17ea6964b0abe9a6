from html import escape as escape_html

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sentihop.report.markdown import bold, escape, table, table_of

PIECES = [*"\\`*_[]()<>|~&$#!: \na1", "<b>", "&amp;", "**", "__", "](x)", "é"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_stays_text_in_its_cell(text):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    cell = escape_html(" ".join(text.split()), quote=False)
    assert f"<td>{cell}</td>\n<td>end</td>" in page.render(table("ab", [[text, "end"]], texts=2))


def test_githubs_own_markup_is_escaped_and_names_stay_readable():
    assert escape("$x$ :smile: www.a.com memnet_loc2") == r"\$x\$ \:smile: www\.a.com memnet_loc2"


def test_a_column_that_is_empty_throughout_is_left_out():
    records = [{"a": bold("*"), "b": "", "c": 0}, {"a": "x", "b": ""}]
    assert table_of(records) == "| a | c |\n| --- | --: |\n| **\\*** | 0 |\n| x |  |"
