from markdown_it import MarkdownIt

from sentihop.report.markdown import CONTENTS, escape, headings, with_contents


def test_anchors_are_those_of_github():
    titles = ["Section 4.6: the papers’ claims", "my $shop$ & (co)", "Café_B-1", "A", "a", "a-1"]
    tokens = MarkdownIt().parse("\n".join(f"## {escape(title)}" for title in titles))
    assert [heading.anchor for heading in headings(tokens)] == [
        "section-46-the-papers-claims",
        "my-shop--co",
        "café_b-1",
        "a",
        "a-1",
        "a-1-1",
    ]


def test_sections_are_listed_on_top_and_the_parts_of_a_long_one_under_it():
    parts = "".join(f"### {name}\n#### deep\n" for name in "abcd")
    page = with_contents(f"# Title\n{CONTENTS}\n## \\[x\\]\n### a\n## Long\n{parts}")
    assert "\n**Contents:** [\\[x\\]](#x) ·\n[Long](#long)\n## \\[x\\]\n### a\n" in page
    assert "## Long\n\n[a](#a-1) ·\n[b](#b) ·\n[c](#c) ·\n[d](#d)\n### a" in page
