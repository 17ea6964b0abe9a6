"""The default run's scores, joined with the committed ones of work that is off by default."""

from collections.abc import Callable
from itertools import chain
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
        for record in chain(scores.rows, scores.extraction):
            record.stale = bool(changed[record.dataset])
        found.append(OptionalResults(folder.name, command, scores, read_outcomes(folder), changed))
    return found


def join(scores: Scores, outcomes: AllOutcomes, optionals: list[OptionalResults]) -> None:
    """Add their rows. A stale one is never ranked or compared: it may be from other data."""
    scores.rankings = []
    for name in (dataset.name for dataset in scores.datasets):
        known = dict(outcomes.get(name, {}))
        for work in optionals:
            if name in work.changed and work.name not in (ABLATION, GAP):
                extra = work.scores.on([name])
                scores.rows += extra.rows
                scores.extraction += extra.extraction
                scores.confusion += extra.confusion
                if not work.changed[name]:
                    scores.slices += extra.slices
                    known |= work.outcomes[name]
        rows = [row for row in scores.rows if row.dataset == name and not row.stale]
        scores.rankings += claims.rank(rows, known)
        scores.gains += claims.gains(rows, known, our_variants())
