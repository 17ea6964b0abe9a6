"""The default run's scores, joined with the committed ones of work that is off by default."""

from collections.abc import Mapping
from typing import NamedTuple

from sentihop.scoring import claims
from sentihop.scoring.outcomes import Outcomes
from sentihop.scoring.scores import Scores

ABLATION = "ablation"
AllOutcomes = Mapping[str, Mapping[str, Outcomes]]  # dataset → row → its runs


class Optional(NamedTuple):
    """One folder of reports/optional."""

    name: str
    command: str
    scores: Scores
    outcomes: AllOutcomes
    changed: dict[str, list[str]]  # dataset → the inputs that are no longer as they were


def marked(optional: Optional, datasets: list[str]) -> Scores:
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


def joined(scores: Scores, outcomes: AllOutcomes, optionals: list[Optional]) -> Scores:
    """A stale row is shown, but never ranked or compared: it may be from other data."""
    names = [dataset.name for dataset in scores.datasets]
    whole = scores.model_copy(deep=True)
    known = {name: dict(outcomes.get(name, {})) for name in names}
    for optional in optionals:
        if optional.name != ABLATION:
            own = marked(optional, names)
            fresh = [row for row in own.rows if not row.stale]
            whole.rows += own.rows
            whole.extraction += own.extraction
            whole.confusion += own.confusion
            whole.slices += [part for part in own.slices if not optional.changed[part.dataset]]
            for row in fresh:
                known[row.dataset][row.name] = optional.outcomes[row.dataset][row.name]
    whole.rankings = []
    for name in names:
        rows = [row for row in whole.rows if row.dataset == name and not row.stale]
        whole.rankings += claims.rank(rows, known[name])
        whole.gains += claims.gains(rows, known[name])
    return whole
