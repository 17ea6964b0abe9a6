"""The page of `analyze`, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from sentihop.analyze.page import summary_page
from tests.analyze.made_up import summary_of

HOSTILE = "🙂 </script><script>document.title='run'</script> <img src=x onerror=alert(1)> \x1b[31m"
REVIEWS = [
    {"text": "We came. The tea was superb.", "shop": "North", "note": "kept", "mail": "a@b.c"},
    {"text": "The teas was good.", "shop": "South"},
    {"text": "The tea was cold.", "shop": "South"},
    {"text": f"{HOSTILE}. The jam was bad.", "shop": "<i>x</i>", "note": HOSTILE},
]


@pytest.fixture
def page(browser, tmp_path):
    """It must raise no error and ask for no other file."""
    summary = summary_of(REVIEWS, by=["shop"], keep=["note"])
    path, tab, faults = tmp_path / "page.html", browser.new_page(), []
    path.write_text(summary_page(summary, HOSTILE, "a/b"), encoding="utf-8")
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
    tab.goto(path.as_uri())
    yield tab
    tab.close()
    assert faults == []


def texts(page):
    return page.locator("#reviews .text").all_text_contents()


def test_a_bar_leads_to_its_reviews_with_the_columns_asked_for(page):
    page.get_by_role("button", name="tea: praise, 2 (67%)").click()
    assert sorted(page.locator("#reviews mark").all_text_contents()) == ["good", "superb"]
    expect(page.locator("#reviews")).to_contain_text("line 2 · note: kept")
    assert "a@b.c" not in page.content()


def test_groups_lead_to_their_reviews_by_keyboard_too(page):
    page.get_by_role("button", name="tea", exact=True).click()
    page.get_by_role("button", name="South: complaint, 1 (50%)").press("Enter")
    assert texts(page) == ["The tea was cold."]


def test_the_search_finds_any_spelling(page):
    page.fill("[name=search]", "TEAS")
    assert page.locator("#topics tbody th").all_text_contents() == ["tea"]


def test_reviews_stay_text(page):
    page.get_by_role("button", name="jam", exact=True).click()
    assert texts(page) == [REVIEWS[-1]["text"]]
    expect(page.locator("#reviews mark")).to_have_text("bad")
    assert page.locator("img, b, i").count() == 0
    assert page.title() != "run"
