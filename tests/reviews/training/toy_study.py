"""A project in which `general` was trained for a moment, over a tiny base, on three texts."""

from contextlib import chdir
from pathlib import Path

import pyarrow as pa

from sentihop.core.files import write_json, write_table, write_text
from sentihop.core.records import OPINIONS, Opinion
from sentihop.models.encoder.pretrained import pin
from sentihop.reviews.model import GeneralSettings
from sentihop.reviews.training import paths
from sentihop.reviews.training.corpora import CORPORA
from sentihop.reviews.training.fitting.lessons import thorough_lessons
from sentihop.reviews.training.fitting.run import read_reviews, train_opinions
from sentihop.reviews.training.fitting.tuning import OpinionPlan, OpinionSplits

WITHOUT_WORDS = ("laptop", "restaurant", "semeval16")


def rows(corpus):
    opinions = [
        Opinion(f"The food was good, {corpus}", 4, 8, "positive", 13, 17, "food"),
        Opinion(f"The staff is slow, {corpus}", 4, 9, "negative", 13, 17, "service"),
        Opinion(f"very bad, {corpus}", None, None, "negative", 0, 8, "whole"),
    ]
    blank = {"opinion_start": None, "opinion_end": None} if corpus in WITHOUT_WORDS else {}
    return [{"split": "test", **opinion._asdict(), **blank} for opinion in opinions]


def trained_project(root: Path, base: Path) -> Path:
    """Seed 1 is the one that is bundled."""
    pinned = pin(str(base), root)
    small = {"rank": 2, "epochs": 1, "batch_size": 50, "learning_rate": 0.01, "balance": 0}
    settings = GeneralSettings(pretrained=pinned.source, patterns=0, **small)
    with chdir(root):
        write_text(Path("params.yaml"), "report_dir: reports\n")
        for name in CORPORA:
            write_table(paths.corpus("general", name), pa.Table.from_pylist(rows(name), OPINIONS))
        reviews = read_reviews("general", ["home"], "test")
        for seed in range(2):
            plan = OpinionPlan(settings, seed)
            run = train_opinions(OpinionSplits(list(thorough_lessons(reviews)), reviews), plan)
            run.bundle("opinions", "en", pinned.name).save(paths.runs("general") / f"seed-{seed}")
        runs = [{"seed": seed, "bundled": seed == 1, "merit": 40 + seed} for seed in range(2)]
        study = {"train": ["home"], "validation": ["book"], "runs": runs, "language": "en"}
        study |= {"shares": {}, "remixed": 0, "written": {}, "doubtful_weight": 1, "seeds": 2}
        write_json(paths.runs("general") / "validation.json", study)
    return root
