"""The model card, from results whose figures are known."""

from pathlib import Path

import pandas as pd
import pytest
from ruamel.yaml import YAML

from sentihop.core import paths
from sentihop.core.files import read_json, write_json, write_text
from sentihop.core.hashes import hash_of
from sentihop.project.ci.check import check_readme
from sentihop.project.model_card import card_files, write_card
from sentihop.report.optional import read_optional
from sentihop.reviews.training.card.tables import FOUND
from sentihop.reviews.training.paths import SHIPPED
from sentihop.reviews.training.scoring.checks import LANGUAGES, TRANSLATED, Check
from sentihop.reviews.training.scoring.results import POOLED, GeneralResults, ModelFacts
from tests.report.synthetic import corpus, only, run_stages, without_studies, write_project

pytestmark = pytest.mark.slow

REPORTS = Path("reports")
SCORES = {"home": 70, "book": 61, "grocery": 41, POOLED: 50}  # of seed 0; seed 1 has 2 more
USES = {"home": "training", "book": "validation", "grocery": "validation"}
CARD, BLOCK = REPORTS / "general.md", REPORTS / "card_readme/general.md"
CURVE = REPORTS / "optional/curve/general.csv"
POINT = {"model": "general", "corpus": "book", "reviews": 0, "seed": 0} | dict.fromkeys(FOUND, 50)
CHECKS = {
    "general": [Check(TRANSLATED, "en", 40, 100), Check("requests_found", "apps", 30, 40)],
    "multilingual": [Check(TRANSLATED, code, 30, 100) for code in LANGUAGES],
}


def save(model, scores):
    corpora = {
        name: {"title": name.title(), "credit": "Somebody", "terms": "MIT", "use": use}
        | {"domain": {"food": "grocery"}.get(name, name)}
        for name in scores.keys() - {POOLED}
        for use in [USES.get(name, "test")]
    }
    facts = ModelFacts(
        **{"checksum": "c" * 64, "seed": 1, "size": 3_200_000, "base_size": 91_000_000},
        settings={"pretrained": "maker/small@abc", "rank": 8, "epochs": 2, "patterns": 20},
        **{"corpora": corpora, "validation": ["book"], "merits": {0: 40, 1: 42}},
        intervals=dict.fromkeys(FOUND, (48, 56)),
        fp32=dict.fromkeys(FOUND, 52.25),
    )
    rows = [
        {"seed": seed, "corpus": name, "reviews": 9, "calibration_error": 3}
        | dict.fromkeys(FOUND, score + 2 * seed)
        for seed in range(2)
        for name, score in scores.items()
    ]
    cases = [
        {"seed": seed, "kind": kind, "domain": "apps", "text": text, "given": 1, "found": passes}
        for seed in range(2)
        for kind, text, passes in (("plain", "Fine.", 1), ("wish", "If *only*.", 1 - seed))
    ]
    folder = REPORTS / "optional" / model
    GeneralResults(
        facts, pd.DataFrame(rows), pd.DataFrame(cases), pd.DataFrame(CHECKS[model])
    ).save(folder)


@pytest.fixture(autouse=True)
def results(tmp_path, monkeypatch):
    """As in a fresh clone, the lock names data that are absent."""
    monkeypatch.chdir(tmp_path)
    save("general", SCORES)
    write_text(Path("params.yaml"), "report_dir: reports")
    write_text(CURVE, pd.DataFrame([POINT]).to_csv(index=False))
    write_text(Path("optional/params.yaml"), "general: {rank: 8}")
    for name in ("reader", "model", "scorer", "adapter"):
        write_text(Path(f"src/{name}.py"), "first")
    tables, runs = ({"path": f"data/{n}/general", "md5": n} for n in ("opinions", "optional"))
    params = {"optional/params.yaml": {"general": {"rank": 8}}}
    scores = map(hashed, (REPORTS / "optional/general").iterdir())
    stages = {
        "opinions@general": {"deps": [hashed("src/reader.py")], "outs": [tables]},
        "train_general@general": {
            "deps": [hashed("src/model.py"), dict(tables), {"path": "data/kept.txt", "md5": "k"}],
            "params": params,
            "outs": [runs],
        },
        "score_general@general": {"deps": [hashed("src/scorer.py"), dict(runs)], "outs": [*scores]},
        "curve@general": {"deps": [hashed("src/adapter.py"), dict(runs)], "outs": [hashed(CURVE)]},
    }
    YAML().dump({"stages": stages}, paths.OPTIONAL_LOCK)


def hashed(path):
    return {"path": str(path), "md5": hash_of(Path(path))}


def text():
    return " ".join(card_files(Path(), REPORTS)[CARD].split())


def readme_block():
    return card_files(Path(), REPORTS)[BLOCK]


def test_figures_and_verdicts_come_from_the_results():
    CURVE.unlink()
    written = text()
    assert "| Triplet F1 | 52.0 | 48.0 to 56.0 | 51.0 ± 1.4 | 52.2 |" in written
    assert "costs at most 0.25 points" in written
    assert "| Home | trained on | 9 | 72.0 (71.0 ± 1.4) |" in written
    assert "weakest on Grocery, with a span and label F1 of 43.0" in written
    assert r"- wish, 0%. It fails on “If \*only\*.”" in written
    assert "- plain" not in written
    assert not any(word in written for word in ("stale", "Other languages", "a few labels"))


def test_the_scores_of_grouping_have_their_mean_and_are_stale_without_a_record():
    assert "Grouping into themes" not in text()
    header = "domain,opinions,themes,grouping_f1,untrained_f1,list_accuracy"
    header += ",with_examples,wrongly_other,missing_in_other\n"
    rows = "A,1200,5,50,40,70,80,5,60\nB,9,4,61,42,80,90,7,50"
    write_text(REPORTS / "optional/themes/general.csv", header + rows)
    section = text().partition("Grouping into themes")[2].partition("##")[0]
    assert "| A | 1,200 | 5 | 50.0 | 40.0 | 70.0 |" in section
    assert "| 55.5 | 41.0 | 75.0 | 85.0 | 6.0 | 55.0 |" in section and "stale" in section


def test_the_readme_and_the_card_lead_with_domains_that_chose_nothing():
    save("general", SCORES | {"laptop": 32, "hotel": 57, "food": 5})
    expected = (
        "On 2 test sets from domains that neither trained `general` nor chose its thresholds "
        "(laptop and hotel), 34 to 59% of the texts that it flags have a complaint."
    )
    assert readme_block().startswith(expected)
    assert text().index(expected) < text().index("| Triplet F1")


def test_it_says_whether_the_package_has_these_weights():
    assert "not the ones in the package" in text()
    write_json(SHIPPED / "general/config.json", {"checksum": "c" * 64})
    assert "They are the ones in the package" in text()


def test_the_other_studies_appear_with_their_files():
    save("multilingual", SCORES | {"gerest": 20})
    runs = [(0, 0, 50), (50, 0, 49), (50, 1, 53), (300, 0, 55), (300, 1, 57)]
    rows = [
        {"model": "multilingual", "corpus": "gerest", "reviews": reviews, "seed": seed}
        | dict.fromkeys(FOUND, score)
        for reviews, seed, score in runs
    ]
    write_text(REPORTS / "optional/curve/multilingual.csv", pd.DataFrame(rows).to_csv(index=False))
    written = text()
    assert "| Gerest | unseen | 9 | 22.0 (21.0 ± 1.4) |" in written
    assert "| multilingual | German | 30.0 | 0.75 |" in written
    assert "| A request is found | apps | 75.0 (60 to 86) of 40 |" in written
    assert "| +1.0 (seeds disagree) |" in written
    assert "| 56.0 ± 1.4 | +6.0 |" in written


@pytest.mark.parametrize(
    ("file", "old", "new", "plainly", "detail"),
    [
        ("src/reader.py", "first", "second", "corpora are read", "src/reader.py changed"),
        ("src/model.py", "first", "second", "model is trained", "src/model.py changed"),
        ("src/scorer.py", "first", "second", "model is run and scored", "src/scorer.py changed"),
        ("optional/params.yaml", "8", "9", "model is trained", "the parameter general changed"),
        ("optional/dvc.lock", "md5: opinions", "md5: new", "model is trained", "data/opinions"),
        ("reports/optional/general/scores.csv", "61", "91", None, "optional/dvc.lock has no"),
    ],
)
def test_a_change_to_any_stage_that_it_rests_on_marks_it(file, old, new, plainly, detail):
    Path(file).write_text(Path(file).read_text().replace(old, new, 1))
    why = f"they were measured before changes to how the {plainly}." if plainly else detail
    assert text().startswith(f"# Model card: general > **These results are stale:** {why}")
    assert detail in text().partition("## About this page")[2]
    assert f"**These figures are stale:** {why}" in readme_block()


def test_a_stale_curve_is_marked_in_its_own_section():
    assert "stale" not in text() + readme_block()
    Path("src/adapter.py").write_text("second")
    before, _, curve = text().partition("## Learning from a few labels")
    assert "stale" not in before
    assert "stale:** they were measured before changes to how the model is adapted." in curve


def test_check_fails_until_the_card_and_the_readme_say_what_the_lock_does(tmp_path, monkeypatch):
    def faults():
        with monkeypatch.context() as patch:
            patch.chdir(REPORTS)  # `check` can be run in any folder of a project
            return " ".join(check_readme(tmp_path))

    assert f"stale: {CARD} is not" in faults()
    write_card()
    assert CARD.read_text("utf-8") == card_files(Path(), REPORTS)[CARD]
    assert faults() == ""
    Path("src/model.py").write_text("second")
    assert f"stale: {CARD} is not" in faults()
    write_card()
    assert "These results are stale" in CARD.read_text("utf-8")
    assert faults() == ""
    write_text(Path("README.md"), "<!-- general: generated -->\n<!-- end of general -->")
    assert "the block `general` of README.md" in faults()


@pytest.mark.parametrize("is_training_stale", [False, True])
def test_the_card_that_a_stage_writes_is_the_one_that_its_lock_entry_gives(is_training_stale):
    if is_training_stale:
        Path("src/model.py").write_text("second")
    lock = YAML().load(paths.OPTIONAL_LOCK)
    del lock["stages"]["score_general@general"]
    afterwards = card_files(Path(), REPORTS)[CARD]
    YAML().dump(lock, paths.OPTIONAL_LOCK)
    write_card({REPORTS / "optional/general/model.json": Path("data/optional/general")})
    assert CARD.read_text("utf-8") == afterwards
    assert ("stale" in afterwards) == is_training_stale


def test_the_comparison_takes_nothing_from_the_results_and_writes_no_card(tmp_path):
    assert read_optional(REPORTS, ["laptop", "shop"], lambda *_: []) == {}
    params = without_studies(aspect_datasets=["shop"], sentence_datasets=[])
    params |= {"variants": only(svm=["svm"]), "seeds": {"headline": 2, "sweep": 2}}
    write_project(tmp_path, params, {"shop": corpus(40)}, lambda *_: 0.7)
    run_stages(tmp_path, "score", "report")
    assert "general.md" not in (REPORTS / "README.md").read_text("utf-8")
    assert not CARD.exists()
    assert (REPORTS / "readme").is_dir()  # DVC needs it, even without a block


def test_a_project_without_results_gets_no_card_and_may_keep_an_old_one(tmp_path):
    write_text(Path("params.yaml"), "report_dir: other")
    write_card()
    assert not Path("other").exists()
    write_text(Path("other/general.md"), "This report has no results of `general`.")
    assert check_readme(tmp_path) == []


def test_results_that_version_0_2_wrote_still_give_a_card():
    folder = REPORTS / "optional/general"
    (folder / "checks.csv").unlink()
    facts = read_json(folder / "model.json")
    for about in facts["corpora"].values():
        del about["domain"]
    write_json(folder / "model.json", facts)
    assert "| Home | trained on |" in text() and "Requests and" not in text()
