"""reports/benchmark.md: the entries of reports/benchmark.json as tables, with their conditions."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tabulate import tabulate

Entries = dict[str, dict[str, Any]]  # figures and conditions, by the measurement's name

OPENING = """\
# Benchmarks

The scripts in `benchmarks/` write this page and [benchmark.json](benchmark.json).
[Speed and memory](../docs/performance.md#benchmarks) explains how they measure."""
CONDITIONS = "with `{command}`: sentihop {version}, commit `{commit}`, on {hardware}."
RATIO = {"ratio": "Ratio", "low": "Lowest", "high": "Highest"}
SPEED_UP = RATIO | {"baseline_seconds": "Baseline, s", "seconds": "Ours, s"}
SPEED_UP |= {"baseline_peak_mb": "Baseline, MB", "peak_mb": "Ours, MB"}


class Table(NamedTuple):
    title: str
    script: str  # in benchmarks/
    about: str
    rows: dict[str, str]  # by name, the work that was measured
    columns: dict[str, str]  # by key, the heading
    entry: str | None = None  # the one entry that holds all rows, if they are not entries


TABLES = [
    Table(
        "The pipeline against the last release",
        "pipeline",
        "A ratio is the release's time over ours.",
        {
            "pipeline_cold": "`make` in a fresh clone",
            "pipeline_unchanged": "`dvc repro` with nothing to do",
            "experiment_hops": "`dvc exp run -S hops=7`",
            "test_suite": "`make test`",
            "analyze_start": "`analyze --text`, from start to exit",
            "analyze_again": "`analyze` on 2,000 reviews a second time, with other options",
            "analyze_lounges": "`analyze` on 1,000 lounge reviews, with an empty cache",
        },
        {"ratio": "Ratio", "baseline": "Release", "baseline_seconds": "Release, s"}
        | {"seconds": "Ours, s"},
    ),
    Table(
        "Memory against the last release",
        "pipeline",
        "The ratio is the release's peak over ours.",
        {"analyze_memory": "`analyze` on 1,000 lounge reviews, with an empty cache"},
        {"ratio": "Ratio", "baseline": "Release", "baseline_peak_mb": "Release, MB"}
        | {"peak_mb": "Ours, MB"},
    ),
    Table(
        "The fast paths against plain PyTorch",
        "models",
        "A ratio is the baseline's time over ours, on one thread. The baseline of "
        "`predict_vs_tokenizer` is spaCy's tokenizer alone.",
        {
            "memnet_sweep": "An epoch of MemNet with each of 1 to 9 hops, on `restaurant`",
            "cnn_train_64": "An epoch of the CNN on `mr`, in batches of 64",
            "cnn_train_8": "The same in batches of 8",
            "cnn_train": "The lower ratio of those two",
            "lstm_train": "An epoch of TDLSTM on `restaurant`",
            "memnet_predict": "MemNet with 9 hops, from token ids to probabilities",
            "predict_vs_tokenizer": "MemNet, from raw text to label",
        },
        SPEED_UP,
    ),
    Table(
        "Ten times the data",
        "scaling",
        "A ratio is the time for ten copies of `restaurant`'s training file over the time for one.",
        {
            "scaling_data": "The stages from `parse` to `vocab`",
            "scaling_memnet": "An epoch of MemNet",
            "scaling_tdlstm": "An epoch of TDLSTM",
            "scaling_cnn": "An epoch of the CNN",
        },
        RATIO | {"seconds": "One copy, s", "baseline_seconds": "Ten copies, s"},
    ),
    Table(
        "`general` against plain transformers",
        "general",
        "The ratio is the baseline's time over ours, on one thread. The last two columns use all "
        "cores, and time `analyze` on one review and `analyze_many` on all.",
        {"general_predict": "Finding the opinions of grocery reviews"},
        SPEED_UP | {"one_review_ms": "One review, ms", "reviews_a_second": "Reviews a second"},
    ),
    Table(
        "`analyze` on large files",
        "findings",
        "It runs on all cores with two `--by` columns, and writes the page and the workbook.",
        {
            "seconds": "Seconds in all",
            "model_seconds": "Seconds in the model",
            "grouping_seconds": "Seconds grouping opinions into themes",
            "again_seconds": "Seconds for a second run, from the cache",
            "peak_mb": "Peak memory, MB",
            "cache_mb": "Size of the cache, MB",
            "page_mb": "Size of the page, MB",
            "page_seconds": "Seconds until Chromium shows the page",
        },
        {"10000": "10,000 reviews", "100000": "100,000 reviews", "ratio": "Ratio"},
        "findings_scaling",
    ),
    Table(
        "How often `analyze --by` raises a false alarm",
        "changes",
        "In percent of 2,000 simulated exports, so a figure near 4 has a standard error of 0.4. "
        "The two largest kinds have 400 exports. Unless "
        "a row says otherwise, an export has 2,000 reviews, 12 months, 5 unequal branches and 20 "
        "themes. Angry reviews are longer and have several complaints.",
        {
            "false_alarm": "Nothing differs",
            "few_reviews": "300 reviews",
            "many_reviews": "10,000 reviews",
            "one_column": "No dates",
            "many_groups": "100 branches and 60 themes",
            "longer_reviews": "One branch's reviews are a fifth longer, and mention more",
            "long_reviews": "They are twice as long",
            "new_mix": "One branch has more of a complaint and grows, but nothing changes in it",
        },
        {"date": "By date", "branch": "By branch", "within": "By date within a branch"}
        | {"any": "In any question"},
        "false_alarms",
    ),
    Table(
        "How often `analyze --by` finds a change",
        "changes",
        "In percent of 200 such exports. A complaint that 5% of reviews make is made more common "
        "in some groups.",
        {
            "branch": "One branch rises to 10%",
            "branch_alone": "The same, without dates",
            "rare": "One branch rises to 2.5%, from only 0.5%",
            "month": "One month rises to 15%",
            "last_months": "The last four months rise to 10%",
            "branch_last_months": "One branch rises to 20% in the last four months",
        },
        {"1000": "1,000 reviews", "2000": "2,000 reviews"},
        "changes_found",
    ),
]


def page(entries: Entries) -> str:
    parts = (part for table in TABLES for part in _section(table, entries))
    return "\n\n".join([OPENING, *parts]) + "\n"


def _section(table: Table, entries: Entries) -> Iterator[str]:
    yield f"## {table.title}"
    figures = entries.get(table.entry, {}) if table.entry else entries
    if measured := [name for name in table.rows if {*table.columns} <= {*figures.get(name, ())}]:
        rows = [
            [f"`{name}`", table.rows[name], *(figures[name][key] for key in table.columns)]
            for name in measured
        ]
        yield table.about
        yield tabulate(
            rows, ["Name", "What", *table.columns.values()], "pipe", disable_numparse=True
        )
    by_conditions: dict[str, list[str]] = {}
    for name in measured:
        conditions = CONDITIONS.format(**entries[table.entry or name])
        by_conditions.setdefault(conditions, []).append(name)
    for conditions, names in by_conditions.items():
        subject = "Measured" if names == measured else f"{_listed(names)}: measured"
        yield f"{subject} {conditions}"
    if missing := [name for name in table.rows if name not in measured]:
        which = f": {_listed(missing)}" if measured else ""
        yield f"Not measured{which}. Run `python -m benchmarks.{table.script}`."


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
