"""The summary of `analyze`: for the terminal, and as a page in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from sentihop.analyze.page import summary_page
from sentihop.analyze.terminal import columns, describe_summary
from tests.analyze.stores import digest_of, review

HOSTILE = "🙂 </script><script>document.title='run'</script> <img src=x onerror=alert(1)> \x1b[31m"
REVIEWS = [
    review("We came. The tea was superb.", "tea", "positive", shop="North", stars=5),
    review("Their teas are fine too", "teas", "positive", 0.6, shop="South"),
    review("The tea was cold", "tea", "negative", shop="South"),
    review("I asked for the tea", "tea", "neutral", shop="South"),
    review(f"{HOSTILE} <b>jam</b>", "<b>jam</b>", "negative", shop="<i>x</i>", note=HOSTILE),
]


@pytest.mark.parametrize(
    ("labels", "titles"),
    [
        (["negative", "neutral", "positive"], ["praise", "neutral", "complaint"]),
        (["-1", "0", "1"], ["praise", "0", "complaint"]),
        (["0", "1", "2"], ["0", "1", "2"]),
        (["gut", "schlecht"], ["gut", "schlecht"]),
    ],
)
def test_labels_are_called_praise_and_complaint_only_where_that_is_sure(labels, titles):
    assert [column.title for column in columns(labels)] == titles


def test_the_terminal_has_shares_quotes_and_groups_and_no_escape_sequence():
    printed = describe_summary(digest_of(REVIEWS, by="shop"), top=5)
    assert printed.startswith("5 reviews: 5 with aspects. 5 mentions of 2 aspects.")
    assert re.search(r"praise +neutral +complaint\ntea +4 +50% +25% +25%", printed)
    assert re.search(
        r"praise +“The tea was superb.” \(line 2\)\n +complaint +“The tea was", printed
    )
    assert re.search(r"South +3 +33/33 \(3\) +33/33 \(3\)", printed)
    assert "\x1b" not in printed


def test_no_reviews_are_no_error():
    assert describe_summary(digest_of([]), top=5) == "0 reviews. 0 mentions of 0 aspects."


def test_equal_texts_on_one_line_keep_their_own_columns():
    summary = digest_of([review("Good tea", "tea", "positive", shop=shop) for shop in "AB"])
    summary.topics[0].quotes = [quote._replace(line=1) for quote in summary.topics[0].quotes]
    assert re.findall(r'"shop","(.)"', summary_page(summary, "a.json", "a/b")) == ["A", "B"]


@pytest.fixture
def page(browser, tmp_path):
    """It must raise no error and ask for no other file."""
    path, tab, faults = tmp_path / "page.html", browser.new_page(), []
    path.write_text(summary_page(digest_of(REVIEWS, by="shop"), HOSTILE, "a/b"), encoding="utf-8")
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
    tab.goto(path.as_uri())
    yield tab
    tab.close()
    assert faults == []


def texts(page):
    return page.locator("#reviews .text").all_text_contents()


def test_a_bar_leads_to_its_reviews(page):
    assert len(texts(page)) == 5
    assert page.locator("#groups tbody th").all_text_contents() == ["South", "<i>x</i>", "North"]
    page.get_by_role("button", name="tea: praise, 2 (50%)").click()
    assert texts(page) == ["We came. The tea was superb.", "Their teas are fine too"]
    assert page.locator("#reviews mark").all_text_contents() == ["tea", "teas"]
    expect(page.locator("#reviews .note").first).to_contain_text("line 2 · shop: North · stars: 5")


def test_the_parts_of_a_bar_are_as_wide_as_their_shares(page):
    parts = page.locator("#topics tbody tr").nth(1).locator(".bar button").all()
    praise, neutral, complaint = (part.bounding_box()["width"] for part in parts)
    assert (praise / neutral, complaint / neutral) == pytest.approx((2, 1), abs=0.05)


def test_groups_are_compared_and_lead_to_their_reviews_by_keyboard_too(page):
    page.get_by_role("button", name="tea", exact=True).click()
    page.get_by_role("button", name="South: complaint, 1 (33%)").press("Enter")
    assert texts(page) == ["The tea was cold"]
    expect(page.get_by_role("status")).to_have_text("complaint, South: 1")
    page.select_option("[name=group]", label="North (1)")
    assert page.locator("#topics tbody tr").all_text_contents() == [
        "(all aspects)1100%",
        "tea1100%",
    ]


def test_the_search_finds_any_spelling(page):
    page.fill("[name=search]", "TEAS")
    assert page.locator("#topics tbody th").all_text_contents() == ["tea"]


def test_reviews_stay_text(page):
    page.get_by_role("button", name="<b>jam</b>", exact=True).click()
    assert texts(page) == [f"{HOSTILE} <b>jam</b>"]
    expect(page.locator("#reviews mark")).to_have_text("<b>jam</b>")
    assert page.locator("img, b, i").count() == 0
    assert page.title() != "run"


def test_on_a_phone_a_click_brings_the_reviews_into_view(page):
    page.set_viewport_size({"width": 360, "height": 300})
    page.get_by_role("button", name="tea: complaint, 1 (25%)").click()
    expect(page.locator("#subject")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
