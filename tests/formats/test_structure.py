import pytest

from sentihop.core.errors import SentihopError

TEXTS = ["The lid cracked, sadly.", "A sturdy kettle.", "It leaks.", "Boils fast.", "Too loud!"]


@pytest.mark.parametrize(
    "layout",
    [
        "{text}\t{n}",
        '{n},"{text}"',
        "{text};positive",
        "{text}, negative",
        "{n} {text}",
        "{text} ||| {n}",
        "{text}@neutral",
        "{text}####positive",
        "__label__{n} {text}",
        "lid[-2]##{text}",
        "{text} [B-ASP]lid[E-ASP] $LABEL$ Negative",
        "{text}\t1,2 LID#QUALITY 0 2,3",
        "(3 (2 It) (3 {text}))",
        "['{text}', {n}]",
        '<doc n="{n}">{text}</doc>',
        "- text: {text}\n  label: {n}",
        "The/DT lid/NN cracked/VBD",
        "lid NN",
    ],
)
def test_an_unknown_structure_is_never_read_as_plain_text(read, layout):
    content = "".join(layout.format(text=text, n=n) + "\n" for n, text in enumerate(TEXTS))
    with pytest.raises(SentihopError, match=r"data\.txt: .*--format text"):
        read(content, "data.txt")
    assert read(content, "data.txt", format="text").sentences[0] == content.split("\n")[0]


@pytest.mark.parametrize(
    "lines",
    [
        TEXTS,
        [f"{n}. {text}" for n, text in enumerate(TEXTS)],
        [f"{n} stars, {text}" for n, text in enumerate(TEXTS)],
        [f"Pros: {text}<br>" for text in TEXTS],
        ["Paid 1,200 for it", "Good,cheap", "Grade B", "#### awful", "A\ttab", "[edit] fine"],
        ["Mostly positive", "Rather negative"],
        ["Good,cheap"],
    ],
)
def test_prose_is_plain_text(read, lines):
    assert read("\n".join(lines), "data.txt").sentences == lines


@pytest.mark.parametrize(
    "content",
    ["Our export\nid,text\n1,Good\n2,Bad\n", "<all><sentence><text>Good</text></sentence></all>"],
)
def test_a_known_format_needs_no_suffix(read, content):
    assert read(content, "data.txt").sentences[0] == "Good"
