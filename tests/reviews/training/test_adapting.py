"""From a user's file to an adapted bundle and its report, over a tiny base."""

import csv
import json
import shlex
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path

import pyarrow as pa
import pytest
from dvc.repo import Repo
from networkx import descendants
from typer.testing import CliRunner

import sentihop
from optional.stages import adapt, curve, watch_start
from sentihop.cli.main import app
from sentihop.core.errors import SentihopError
from sentihop.core.files import write_table
from sentihop.core.parameters import read_params
from sentihop.core.records import OPINIONS, Opinion
from sentihop.models.bundle.seen_texts import Source
from sentihop.models.encoder.pretrained import pin
from sentihop.project.copy import copy_file
from sentihop.project.params_file import set_params
from sentihop.reviews.model import GeneralSettings
from sentihop.reviews.model.bundles import open_bundle
from sentihop.reviews.training.adapting.few_labels import (
    ENOUGH_TO_TUNE,
    FewLabels,
    load_start,
    with_words,
)
from sentihop.reviews.training.adapting.user_reviews import (
    HELD_OUT,
    UNSURE,
    user_reviews,
    written_plainly,
)
from sentihop.reviews.training.fitting.lessons import thorough_lessons
from sentihop.reviews.training.fitting.run import seen_texts, train_opinions
from sentihop.reviews.training.fitting.tuning import OpinionPlan, OpinionSplits
from stages import drop_conflict, fetch, parse, split, validate
from tests.project.own_files import snapshot, write_csv, write_films, write_german

MEANING = {"good": "positive", "great": "positive", "bad": "negative", "slow": "negative"}
PARTS = list(product(("food", "staff", "screen"), ("is", "was"), MEANING))
START = "models/opinions/general"

pytestmark = pytest.mark.slow


def marked(ending):
    found = {}
    for thing, verb, word in PARTS:
        text = f"The {thing} {verb} {word}{ending}"
        at = text.index(word)
        found[text] = [Opinion(text, 4, 4 + len(thing), MEANING[word], at, at + len(word))]
    return found


def command(arguments):
    result = CliRunner().invoke(app, shlex.split(arguments), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory, tiny_encoder):
    root = tmp_path_factory.mktemp("adapting")
    rows = [(f"The {t} {v} {w}.", t, MEANING[w][:3]) for t, v, w in PARTS]
    test = [(f"The {t} {v} very {w}.", t, MEANING[w][:3]) for t, v, w in PARTS]
    header, repeated = ("text", "aspect", "label"), ("THE FOOD IS VERY GOOD!", "FOOD", "pos")
    write_csv(root / "shop.csv", header, *rows, repeated, ("The lid is red.", "lid", ""))
    write_csv(root / "test.csv", header, *test)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        patch.setenv("SENTIHOP_BASE", str(tiny_encoder))
        printed = command(
            "init . --data shop.csv --test test.csv --name shop --language de --adapt"
        )
        assert "dvc repro optional/dvc.yaml:adapt@shop" in printed
        toy = {"corpora": ["toy"], "split": "train", "sizes": [5, "all"], "seeds": 1}
        changes = {"adapt.start": START, "curve.general": toy, "opinion_models": ["general"]}
        set_params(root / "optional/params.yaml", changes | {"ship": ["general"]})
        save_start(tiny_encoder)
        validate.main(), fetch.main("shop"), parse.main(), drop_conflict.main(), split.main()
        with (root / "printed.txt").open("w") as file, redirect_stdout(file):
            adapt.main("shop")
        curve.main("general")
        yield root


def save_start(base):
    sizes = {"rank": 2, "epochs": 1, "batch_size": 100, "patterns": 0}
    settings = GeneralSettings(pretrained=str(base), learning_rate=0.01, balance=0.0, **sizes)
    run = train_opinions(
        OpinionSplits(list(thorough_lessons(marked(""))), {}), OpinionPlan(settings, 0)
    )
    run = run._replace(temperature=1.5)
    texts = seen_texts({Source("train", "toy"): marked("!?")})
    run.bundle("opinions", "en", pin(str(base), Path()).name, texts).save(Path(START))
    splits = {"train": marked(" and"), "test": marked(" but")}
    rows = [{"split": s, **o[0]._asdict()} for s, texts in splits.items() for o in texts.values()]
    table = pa.Table.from_pylist(rows, OPINIONS)
    write_table(Path("data/opinions/general/toy.parquet"), table, "en")


def test_the_stage_gives_a_bundle_of_the_dataset_that_keeps_the_start_s_thresholds(project):
    start, new = (open_bundle(project / f) for f in (START, "models/shop/general"))
    assert (new.config.dataset, new.config.tokenizer.language) == ("shop", "de")
    assert new.model.settings.pretrained == start.model.settings.pretrained
    assert new.config.temperature == 1.5
    changed = {
        name for name, w in new.model.weights.items() if (w != start.model.weights[name]).any()
    }
    assert "classifier.weight" in changed
    assert "thresholds" not in changed


def test_the_report_has_the_score_that_evaluate_gives_and_the_printed_verdict(project):
    folder = project / "reports/optional/adapt"
    metrics = json.loads((folder / "shop.json").read_text())["shop"]
    model = sentihop.load("models/shop/general")
    scored = model.evaluate("test.csv", {"pos": "positive", "neg": "negative"})
    assert metrics["after"]["accuracy"] == round(scored.accuracy, 2)
    assert metrics["test_reviews"] == 24
    model.export("exported")
    text = "The food is good."
    assert sentihop.load("exported").predict(text, "food") == model.predict(text, "food")
    assert sentihop.load("exported").analyze(text) == model.analyze(text)
    page, verdict = (folder / "shop.md").read_text("utf-8"), (project / "printed.txt").read_text()
    assert f"**{verdict.splitlines()[0]}**" in page
    assert "neg as negative and pos as positive" in page


def test_no_text_is_in_two_splits_and_one_that_is_not_labelled_teaches_nothing(project):
    splits, left_out, _, are_corrections = user_reviews("shop", {})
    assert not are_corrections
    assert left_out == {HELD_OUT: 1, UNSURE: 1}
    assert set(splits["train"]) | set(splits["validation"]) == set(marked("."))
    assert set(splits["train"]).isdisjoint(splits["validation"])


def test_the_adapted_bundle_remembers_what_its_start_learned_from(project):
    evaluation = sentihop.load("models/shop/general").evaluate("shop.csv")
    assert evaluation.learned_from[:2] == ["shop", "toy"]
    assert evaluation.seen == {"shop/train": 24}


def test_the_curve_starts_with_no_review(project):
    with (project / "reports/optional/curve/general.csv").open() as file:
        header, *rows = csv.reader(file)
    assert ",".join(header) == (
        "model,corpus,reviews,seed,span_f1,span_label_f1,triplet_f1,complaints_found,"
        "complaints_right"
    )
    assert [row[:4] for row in rows] == [["general", "toy", n, "0"] for n in ("0", "5", "24")]
    assert set(curve.drawn(marked(""), 5, 1)) < set(curve.drawn(marked(""), 9, 1))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # DVC's own
def test_adapting_waits_for_no_word_vectors_and_no_other_model_of_the_dataset(project):
    with Repo(str(project)) as repo:
        stages = {stage.name: stage for stage in repo.index.stages}
        before = {stage.name for stage in descendants(repo.index.graph, stages["adapt@shop"])}
    data = {"validate", "fetch", "fetch_own@shop", "parse", "drop_conflict", "split"}
    assert before == data | {
        "keep",
        "watch_start@shop",
        "after_training@shop-general",
        "opinions@general",
        "watch_general@general",
        "train_general@general",
        "ship_general@general",  # the name `general` means its weights
    }


@pytest.mark.parametrize("start", ["general", START, "models/absent"])
def test_the_start_is_a_name_or_a_folder_and_only_a_folder_is_linked(project, start):
    link, params = Path("data/watched/start_shop"), project / "optional/params.yaml"
    set_params(params, {"adapt.start": start})
    try:
        if start == "models/absent":
            with pytest.raises(SentihopError, match="models/absent is not a model bundle"):
                watch_start.main("shop")
        else:
            watch_start.main("shop")
            assert link.exists()
            assert (link.resolve() == Path(START).resolve()) == (start == START)
            assert load_start(start).config.variant == "general"
    finally:
        set_params(params, {"adapt.start": START})


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ("de.csv --text-column Satz --adapt", "'1', '2', '3', '4', '5'. Say .* --label-map 1="),
        ("de.csv --text-column Satz --adapt --label-map 1=awful", "Choose from negative"),
        ("de.csv --text-column Satz --label-map 1=negative", "for --adapt alone"),
        ("films.csv --adapt", "has no aspects"),
    ],
)
def test_a_file_that_cannot_be_adapted_to_changes_nothing(project, arguments, remedy):
    write_german(project / "de.csv"), write_films(project / "films.csv")
    before = snapshot(project / "optional"), (project / "params.yaml").read_bytes()
    with pytest.raises(SentihopError, match=remedy):
        command(f"add other {arguments}")
    assert (snapshot(project / "optional"), (project / "params.yaml").read_bytes()) == before


def test_add_records_a_label_map_and_a_new_project_gets_no_switch(project, tmp_path):
    write_german(project / "de.csv")
    stars = "1=negative,2=negative,3=,4=positive,5=positive"
    command(f"add stars de.csv --text-column Satz --adapt --label-map {stars}")
    block = read_params(project / "optional/params.yaml")["adapt"]
    assert block["datasets"] == ["shop", "stars"]
    assert list(block["labels"]["stars"].values()) == [*["negative"] * 2, None, *["positive"] * 2]
    copy_file(project / "optional/params.yaml", copied := tmp_path / "optional/params.yaml")
    assert read_params(copied)["adapt"] == block | {"datasets": [], "labels": {}}


def test_opinions_stay_on_their_words_when_the_text_is_rewritten():
    text = "Fine.<br>The lid 👎 broke!Hinge too"
    given = [
        Opinion(
            text,
            text.index("lid"),
            text.index(" 👎"),
            "negative",
            *[text.index("👎") + n for n in (0, 1)],
        ),
        Opinion(text, text.index("Hinge"), text.index(" too"), "negative"),
    ]
    _, moved = written_plainly(text, given)
    assert [(o.aspect, o.words and o.words.strip(" .")) for o in moved] == [
        ("lid", "awful"),
        ("Hinge", None),
    ]


def test_aspects_alone_borrow_the_words_that_the_start_finds():
    text = "The red lid is loose. Broke soon."
    lid, broke = Opinion(text, 4, 11, "negative"), Opinion(text, None, None, "negative", 22, 27)
    found = [Opinion(text, 8, 11, "positive", 15, 20), broke]
    assert with_words([lid], found) == [Opinion(text, 4, 11, "negative", 15, 20), broke]
    assert with_words([lid], [broke]) == [lid]
    assert with_words([], found) == [found[0]._replace(start=None, end=None), broke]


@pytest.mark.parametrize(
    ("count", "words", "tunes"),
    [(ENOUGH_TO_TUNE, (0, 1), True), (ENOUGH_TO_TUNE - 1, (0, 1), False), (500, (), False)],
)
def test_validation_chooses_thresholds_only_if_it_can_and_is_else_learned(count, words, tunes):
    validation = {str(n): [Opinion(str(n), 0, 1, "negative", *words)] for n in range(count)}
    data = FewLabels("shop", "en", marked(""), validation)
    assert data.tunes_thresholds == tunes
    assert len(data.learned) == 24 + count * (not tunes)
