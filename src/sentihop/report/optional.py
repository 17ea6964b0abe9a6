"""The default run's scores, joined with the committed ones of work that is off by default."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sentihop.core.files import read_json
from sentihop.report.titles import our_variants
from sentihop.scoring import claims
from sentihop.scoring.outcomes import AllOutcomes, load_outcomes
from sentihop.scoring.scores import Scores

ABLATION, GAP = "ablation", "gap"  # each has a section of its own, and joins no other table


class OptionalResults(NamedTuple):
    """One folder of reports/optional."""

    name: str
    command: str
    scores: Scores
    outcomes: AllOutcomes
    changed: dict[str, list[str]]  # dataset → why its results are stale, if they are


def read_outcomes(folder: Path) -> AllOutcomes:
    path = folder / "outcomes.json"
    return load_outcomes(path.read_text(encoding="utf-8"), str(path))


def read_optional(
    report_dir: Path, why_stale: Callable[[Path, str], list[str]]
) -> list[OptionalResults]:
    """`why_stale` is given a folder's provenance.json, and the name of a dataset."""
    found = []
    for provenance in sorted(report_dir.glob("optional/*/provenance.json")):
        if not provenance.with_name("runs.csv").is_file():
            continue  # it is of `general`, which has a page of its own
        folder, command = provenance.parent, read_json(provenance)["command"]
        scores = Scores.load(folder / "tables")
        changed = {d.name: why_stale(provenance, d.name) for d in scores.datasets}
        found.append(OptionalResults(folder.name, command, scores, read_outcomes(folder), changed))
    return found


def marked(optional: OptionalResults, datasets: list[str]) -> Scores:
    """Its scores on these datasets, with the stale ones marked."""
    tables = {
        name: [record for record in table if record.dataset in datasets]
        for name, table in optional.scores
        if name != "datasets"
    }
    for name in ("rows", "extraction"):
        tables[name] = [
            record.model_copy(update={"stale": bool(optional.changed[record.dataset])})
            for record in tables[name]
        ]
    return Scores(**tables)


def joined(scores: Scores, outcomes: AllOutcomes, optionals: list[OptionalResults]) -> Scores:
    """A stale row is shown, but never ranked or compared: it may be from other data."""
    names = [dataset.name for dataset in scores.datasets]
    whole = scores.model_copy(deep=True)
    known = {name: dict(outcomes.get(name, {})) for name in names}
    for optional in optionals:
        if optional.name not in (ABLATION, GAP):
            extra = marked(optional, names)
            whole.rows += extra.rows
            whole.extraction += extra.extraction
            whole.confusion += extra.confusion
            whole.slices += [part for part in extra.slices if not optional.changed[part.dataset]]
            for row in (row for row in extra.rows if not row.stale):
                known[row.dataset][row.name] = optional.outcomes[row.dataset][row.name]
    whole.rankings = []
    for name in names:
        rows = [row for row in whole.rows if row.dataset == name and not row.stale]
        whole.rankings += claims.rank(rows, known[name])
        whole.gains += claims.gains(rows, known[name], our_variants())
    return whole
