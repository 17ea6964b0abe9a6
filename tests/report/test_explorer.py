"""The explorer, in headless Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from sentihop.report import explorer
from sentihop.scoring.results import Results
from tests.report.synthetic import corpus, example, results, run

HOSTILE = "🙂 </script><script>document.title='run'</script> <img src=x> pie"
EXAMPLES = [
    example("not good tea", "tea", "<b>bad</b>"),
    example(HOSTILE, "pie", "good"),
    example("good jam", "jam", "good"),
]
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'
REPORT = "| a |\n| - |\n| <i>1</i> |\n\n![a figure](figures/a%20b.svg)\n"


def datasets():
    attention = [[0.25, 0.75, 0, 0.9, 0.1, 0], [0.2] * 5, [1, 0]]
    runs = [
        run(EXAMPLES, "svm", 0.9, test_predictions=[0, 0, 1]),
        run(EXAMPLES, "memnet", 0.6, seed=1, test_predictions=[0, 0, 0]),  # not the bundled one
        run(EXAMPLES, "memnet", 0.6, test_predictions=[1, 1, 1], test_attention=attention),
    ]
    films = corpus(45, aspects=False)
    many = results(films, [run(films, "cnn", 0.8)])
    return [results(EXAMPLES, runs), Results("films", "en", many.examples, many.runs)]


@pytest.fixture(scope="module")
def tab(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("explorer") / "explore.html"
    path.write_text(explorer.page(REPORT, {"figures/a b.svg": SVG}, datasets()), encoding="utf-8")
    return browser.new_page(), path.as_uri()


@pytest.fixture
def page(tab):
    """The error browser, freshly loaded. It must raise no error and ask for no other file."""
    page, address = tab
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url == address or faults.append(request.url))
    page.goto("about:blank")
    page.goto(f"{address}#errors")
    yield page
    assert faults == []


def aspects(page):
    return page.locator("#examples mark").all_text_contents()


def test_filters_combine(page):
    expect(page.get_by_role("status")).to_contain_text("3 of 3 examples")
    page.select_option("[name=outcome]", "right")
    assert aspects(page) == ["pie", "jam"]
    page.select_option("[name=rival]", label="svm")
    assert aspects(page) == ["pie"]
    page.select_option("[name=outcome]", "")
    assert aspects(page) == ["tea", "pie"]
    page.select_option("[name=slice]", label="Negation")
    assert aspects(page) == ["tea"]
    page.select_option("[name=outcome]", "wrong")
    page.select_option("[name=rival]", "")
    page.select_option("[name=variant]", label="svm")
    expect(page.get_by_role("status")).to_have_text("0 of 3 examples match.")


def test_attention_is_shown_hop_by_hop(page):
    hops = page.locator("#examples li").first.locator(".hop")
    weights = [hop.locator(".word").evaluate_all("x => x.map(w => w.title)") for hop in hops.all()]
    assert weights == [["0.25", "0.75", "0.00"], ["0.90", "0.10", "0.00"]]
    assert hops.last.locator(".aspect").text_content() == "tea"


def test_reviews_and_labels_stay_text(page):
    assert page.locator(".text").nth(1).text_content() == HOSTILE
    expect(page.locator(".answers").first).to_contain_text("expected: <b>bad</b>")
    assert page.locator("#examples :is(img, script, b)").count() == 0
    assert page.title() != "run"


def test_the_keyboard_reaches_filters_and_pages(page):
    page.get_by_role("link", name="Error browser").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("status")).to_have_text("45 of 45 examples match. Showing 1 to 20.")
    for key in ["Tab"] * 7 + ["Enter"] * 3:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Showing 41 to 45.")
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    page.get_by_label("Text contains").fill("VISIT 84")
    expect(page.locator("#examples li")).to_have_count(1)


def test_the_report_comes_with_its_tables_and_figures(page):
    page.get_by_role("link", name="Report").press("Enter")
    expect(page.get_by_role("cell", name="<i>1</i>")).to_be_visible()
    assert page.get_by_alt_text("a figure").evaluate("image => image.naturalWidth") == 30
    expect(page.locator("#errors")).to_be_hidden()


def test_a_test_set_too_large_for_the_file_is_cut_and_keeps_its_total():
    html = explorer.page("", {}, datasets(), budget=3000)
    (data,) = re.findall(r'type="application/json">(.*?)</script>', html)
    shop, films = json.loads(data)
    assert len(shop["examples"]) == shop["total"] == 3
    assert 0 < len(films["examples"]) < films["total"] == 45
    assert 2700 < len(data) < 3300


def test_the_browser_opens_on_a_variant_with_several_hops():
    one_hop = [[1, 0, 0], [0.2] * 5, [1, 0]]
    runs = [
        run(EXAMPLES, "tdlstm_att", 0.9, test_attention=one_hop),
        run(EXAMPLES, "memnet", 0.6, test_attention=[weights * 2 for weights in one_hop]),
    ]
    assert '"opening":"memnet"' in explorer.page("", {}, [results(EXAMPLES, runs)])
