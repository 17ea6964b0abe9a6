"""The page's list of requests follows the filters, the search and the download."""

import pytest

from tests.reviews.findings.made_up import summary_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def asking():
    north = [{"text": "The tea was cold. Please add chai.", "shop": "North"}] * 6
    south = [{"text": "Please fix zipper.", "shop": "South"}] * 5
    rows = [row | {"id": at} for at, row in enumerate([*north, *south])]
    return summary_of(rows, by=["shop"])


def names(page):
    return page.locator("section.request h3").all_inner_texts()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["add chai", "fix zipper"]),
        ("?by1=South", ["fix zipper"]),
        ("?search=chai", ["add chai"]),
    ],
)
def test_the_list_has_the_requests_of_what_is_chosen(show, asking, query, expected):
    assert names(show(asking, query)) == expected


def test_a_request_opens_to_its_reviews_and_is_in_the_download(show, asking):
    page = show(asking)
    page.locator("section.request summary").first.click()
    assert page.locator("section.request .reviews > li:visible").count() == 6
    with page.expect_download() as download:
        page.click("#download")
    assert '"add chai","request",1,"(all)",6,11' in download.value.path().read_text("utf-8")
