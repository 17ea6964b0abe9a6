"""The error browser of the explorer, in headless Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from sentihop.report import explorer
from tests.printing import FULL_ATTENTION, fill_colours
from tests.report.explored import EXAMPLES, HOSTILE, aspects, datasets, search
from tests.report.synthetic import corpus, results, run

pytestmark = pytest.mark.slow


def test_filters_combine(page):
    expect(page.get_by_role("status")).to_contain_text("3 of 3 examples")
    page.select_option("[name=outcome]", "right")
    assert aspects(page) == ["pie", "jam"]
    page.select_option("[name=rival]", label="Feature+SVM")
    assert aspects(page) == ["pie"]
    page.select_option("[name=outcome]", "")
    assert aspects(page) == ["tea", "pie"]
    page.select_option("[name=slice]", label="Negation")
    assert aspects(page) == ["tea"]
    page.select_option("[name=outcome]", "wrong")
    page.select_option("[name=rival]", "")
    page.select_option("[name=variant]", label="Feature+SVM")
    expect(page.get_by_role("status")).to_have_text("0 of 3 examples match.")


def test_attention_is_shown_hop_by_hop(page):
    hops = page.locator("#examples li").first.locator(".hop")
    weights = [hop.locator(".word").evaluate_all("x => x.map(w => w.title)") for hop in hops.all()]
    assert weights == [["0.25", "0.75", "0.00"], ["0.99", "0.005", "0.00"]]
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
    for key in ["Tab"] * 8 + ["Enter"] * 3:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Showing 41 to 45.")
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    page.get_by_label("Search for words").fill("VISIT 84")
    expect(page.locator("#examples li")).to_have_count(1)


def test_a_test_set_too_large_for_the_file_is_cut_and_keeps_its_total():
    html = explorer.page("", {}, datasets(), budget=5000)
    (data,) = re.findall(r'type="application/json">(.*?)</script>', html)
    shop, films, _ = json.loads(data)
    assert len(shop["examples"]) == shop["total"] == 3
    assert 0 < len(films["examples"]) < films["total"] == 45
    assert 4700 < len(data) < 5600


def test_the_browser_opens_on_a_variant_with_several_hops():
    one_hop = [[1, 0, 0], [0.2] * 5, [1, 0]]
    runs = [
        run(EXAMPLES, "tdlstm_att", 0.9, test_attention=one_hop),
        run(EXAMPLES, "memnet", 0.6, test_attention=[weights * 2 for weights in one_hop]),
    ]
    assert '"opening":"memnet"' in explorer.page("", {}, [results(EXAMPLES, runs)])


def test_filters_and_page_survive_a_reload(page):
    page.select_option("[name=dataset]", "films")
    page.select_option("[name=outcome]", "right")
    page.get_by_label("Search for words").fill("visit")
    page.get_by_role("button", name="Next").click()
    shown = page.locator("#errors").inner_text()
    assert page.url.endswith("?dataset=films&variant=cnn&outcome=right&search=visit&page=2#errors")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("Showing 21 to")
    expect(page.get_by_label("Search for words")).to_have_value("visit")
    assert page.locator("#errors").inner_text() == shown


def test_back_restores_controls_and_list_together(page):
    page.select_option("[name=outcome]", "right")
    page.get_by_label("Search for words").press_sequentially("jam")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Search for words")).to_have_value("jam")
    assert aspects(page) == ["jam"]
    page.go_back()  # all three keystrokes
    expect(page.get_by_label("Search for words")).to_have_value("")
    assert aspects(page) == ["pie", "jam"]
    page.go_back()
    expect(page.locator("[name=outcome]")).to_have_value("")
    assert aspects(page) == ["tea", "pie", "jam"]


def visit(page, query):
    page.goto(f"{page.url.partition('#')[0].partition('?')[0]}?{query}")


@pytest.mark.parametrize(
    "key", ["dataset", "variant", "rival", "pair", "outcome", "slice", "within", "page"]
)
def test_an_address_that_names_what_is_not_there_gets_a_message(page, key):
    expect(page.get_by_role("alert")).to_be_hidden()
    visit(page, f"{key}=<b>gone")
    expect(page.get_by_role("alert").get_by_role("listitem")).to_contain_text(["“<b>gone”"])
    expect(page.get_by_role("status")).to_have_text("3 of 3 examples match. Showing 1 to 3.")
    page.select_option("[name=outcome]", "right")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_message_says_what_is_shown_instead_and_what_there_is(page):
    visit(page, "variant=cnn&model=svm")
    assert (
        page.get_by_role("alert")
        .inner_text()
        .startswith(
            "On shop, this page has no variant “cnn”. Shown instead: MemNet. The choices are svm, "
            "memnet.\nThe address’s “model” is ignored."
        )
    )


def test_an_empty_result_leads_to_the_filters_and_datasets_that_have_matches(page):
    links = page.get_by_role("list", name="Where there are matches").get_by_role("listitem")
    visit(page, "search=tea&outcome=right")
    assert links.all_text_contents() == [
        "1 example whether the answer is right or wrong",
        "3 examples in teas",
    ]
    links.get_by_role("link").last.click()
    expect(page.get_by_role("status")).to_contain_text("3 of 8 examples")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert links.count() == 0
    visit(page, "search=jam&slice=negation&rival=svm")
    assert links.all_text_contents() == ["1 example in shop, with fewer filters"]
    visit(page, "search=ja")
    assert links.all_text_contents() == ["1 example for ja*"]
    visit(page, "search=coffee")
    assert links.all_text_contents() == ["No dataset of this page has “coffee”."]


def test_the_search_finds_and_marks_whole_words(page):
    page.select_option("[name=dataset]", "teas")
    assert search(page, "tea") == search(page, " TEA ") == [["Tea", "tea"], ["tea"], ["teas"]]
    assert search(page, '"tea"') == [["Tea", "tea"], ["tea"]]
    assert search(page, "dish berry chef hotel") == [["dishes", "chef", "berries", "hôtel"]]
    assert search(page, "it") == [["it"]]
    assert search(page, "can") == [["can"]]
    assert search(page, "can't") == [["can’t"]]
    assert search(page, "can*") == [["can’t"], ["can"]]
    assert search(page, "t") == search(page, "don") == search(page, "s") == []
    assert search(page, "don't") == search(page, "don’t") == [["don’t"], ["don't"]]
    assert search(page, "cake green") == [["green", "cake"]]
    assert search(page, '"cake green"') == []
    assert search(page, '"the  cake"') == [["the ", "cake"]]  # either side of the aspect's edge
    assert search(page, "teat*") == [["teatime"]]
    assert search(page, "café (yet)") == [["cafe\u0301", "(yet)"]]
    assert search(page, "茶") == [["茶"]]
    page.select_option("[name=within]", "aspect")
    assert search(page, "tea") == [["Tea"], ["teas"]]


def test_the_browser_says_which_run_it_shows_beside_the_mean(page):
    expect(page.locator(".runs")).to_have_text(
        "MemNet is shown by one run: seed 0, the best of 2 on validation. It gets 66.7% right, "
        "and the report gives the mean over seeds, 50.0%."
    )
    page.get_by_text("Accuracy by slice").click()
    negation = page.locator(".slices tr", has_text="Negation")
    assert negation.locator("td").all_text_contents() == ["1", "0.0", "50.0"]
    negation.get_by_role("link").click()
    assert aspects(page) == ["tea"]


def test_a_comparisons_tally_adds_up_follows_the_filters_and_leads_to_its_examples(
    browser, tmp_path
):
    examples = corpus(90)
    runs = [run(examples, name, 0.5) for name in ("svm", "lstm", "mine")]
    runs[1]["test_predictions"] = [index % 3 for index in range(90)]
    html = explorer.page("", {}, [results(examples, runs)], compared=["mine", "lstm"])
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    page = browser.new_page()
    page.goto(f"{(tmp_path / 'page.html').as_uri()}#errors")
    tally = page.get_by_role("group", name="Tally").get_by_role("link")
    labels = [row["label"] for row in examples if row["split"] == "test"]
    mine, lstm = ([r["labels"][code] for code in r["test_predictions"]] for r in (runs[2], runs[1]))

    def expected(answers):
        differing = [(gold, a, b) for gold, a, b in answers if a != b]
        return [
            f"they disagree: {len(differing)}",
            f"only mine is right: {sum(gold == a for gold, a, _ in differing)}",
            f"only LSTM is right: {sum(gold == b for gold, _, b in differing)}",
            f"both err differently: {sum(gold not in pair for gold, *pair in differing)}",
            f"they agree: {len(answers) - len(differing)}",
            f"both are right: {sum(gold == a == b for gold, a, b in answers)}",
            f"both err alike: {sum(gold != a == b for gold, a, b in answers)}",
        ]

    answers = list(zip(labels, mine, lstm, strict=True))
    assert tally.all_text_contents() == expected(answers)
    assert not any(cell.endswith(" 0") for cell in expected(answers))
    page.select_option("[name=outcome]", "wrong")
    for cell, text in zip(tally.all(), expected([a for a in answers if a[0] != a[1]]), strict=True):
        cell.click()
        expect(cell).to_have_text(text)
        expect(cell).to_be_focused()
        assert page.get_by_role("status").inner_text().startswith(f"{text.split()[-1]} of 90")
    page.select_option("[name=rival]", "")
    assert tally.count() == 0


def test_variants_have_the_reports_titles(page):
    page.select_option("[name=rival]", "svm")
    assert page.locator("[name=variant] option").all_text_contents() == ["Feature+SVM", "MemNet"]
    assert not re.search("memnet|svm", page.locator("#errors").inner_text())


def test_colours_have_a_legend_and_weights_need_no_mouse(page):
    legend = page.get_by_role("list", name="Legend").inner_text()
    assert all(word in legend for word in ("aspect", "search match", "wrong", "attention"))
    page.get_by_label("Print the weights").press("Space")
    page.reload()
    first = page.locator(".hop").first
    assert first.locator("small").all_inner_texts() == ["0.25", "0.75", "0.00"]


def test_on_a_phone_the_sentence_has_the_whole_width(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.select_option("[name=rival]", "svm")
    assert page.locator(".hop .words").first.bounding_box()["width"] > 350
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_print_keeps_the_shading_and_is_light(page):
    page.emulate_media(color_scheme="dark")
    printed = page.pdf()
    page.emulate_media(color_scheme="light")
    assert FULL_ATTENTION in fill_colours(printed)
