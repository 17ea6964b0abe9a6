"""The report within the explorer, in headless Chromium."""

import pytest
from playwright.sync_api import expect

from tests.report.explored import aspects, search

pytestmark = pytest.mark.slow


def test_the_report_comes_with_its_tables_and_figures(page):
    page.get_by_role("link", name="Report").press("Enter")
    expect(page.get_by_role("cell", name="<i>1</i>")).to_be_visible()
    assert page.get_by_alt_text("a figure").evaluate("image => image.naturalWidth") == 30
    expect(page.locator("#errors")).to_be_hidden()


def test_the_reports_slices_link_to_their_examples(page):
    page.get_by_role("link", name="Report").click()
    expect(page.get_by_text("Each figure is a mean over the model’s seeds")).to_be_visible()
    assert page.locator("#report table a").all_text_contents() == ["Negation (1)", "2.0"]
    page.get_by_role("link", name="Negation (1)").click()
    assert aspects(page) == ["tea"]
    page.go_back()
    expect(page.get_by_role("link", name="2.0")).to_be_in_viewport()
    page.get_by_role("link", name="2.0").click()
    assert page.url.endswith("?dataset=shop&variant=svm&slice=negation&outcome=wrong#errors")
    expect(page.locator("[name=variant]")).to_be_in_viewport()
    expect(page.locator("[name=variant]")).to_have_value("svm")


def test_a_page_that_is_sent_alone_has_no_dead_link(page):
    page.get_by_role("link", name="Report").click()
    targets = page.locator("a").evaluate_all("links => links.map(a => a.getAttribute('href'))")
    assert [target for target in targets if target[0] not in "#?"] == ["https://example.org/paper"]
    assert "gone runs.csv tables (latex)" in page.locator("#report").inner_text()
    assert "#gone" not in targets
    page.get_by_role("link", name="to the examples").click()
    expect(page.get_by_role("heading", name="Examples")).to_be_in_viewport()


def test_headings_have_githubs_anchors_and_keep_the_filters(page):
    search(page, "jam")
    page.get_by_role("link", name="Report").click()
    page.get_by_role("link", name="to the claims").click()
    expect(page.get_by_role("heading", name="claims")).to_be_in_viewport()
    page.get_by_role("link", name="to the second").click()
    page.reload()
    expect(page.get_by_role("heading", name="Résumé").last).to_be_in_viewport()
    expect(page.get_by_role("link", name="Error browser")).to_be_in_viewport()
    page.get_by_role("link", name="errors", exact=True).click()
    expect(page.get_by_role("status")).to_be_in_viewport()
    assert aspects(page) == ["jam"]


def test_on_a_phone_row_names_stay_in_view_and_a_figure_keeps_its_size(page):
    page.set_viewport_size({"width": 360, "height": 800})
    page.get_by_role("link", name="Report").click()
    row = page.locator("#report tr", has_text="second")
    row.locator("td").last.scroll_into_view_if_needed()
    name = row.locator("td").first
    assert name.inner_text().split() == ["shop", "second"]
    expect(name).to_be_in_viewport(ratio=0.99)
    assert page.get_by_alt_text("a figure").bounding_box()["width"] > 750
    assert page.evaluate("document.documentElement.scrollWidth") == 360
