"""The one rule by which a row is chosen among others. No test score takes part in it."""

from collections.abc import Iterable

from sentihop.scoring.measures import ACCURACY
from sentihop.scoring.outcomes import CV, VALIDATION
from sentihop.scoring.scores import MARGIN, RowScores


class Choice:
    """Rows by cross-validation if all of them have it, and else by validation: never by a mix.

    A stale row is no candidate, since it may be from other data. One in which no run learned
    anything comes last, though on lopsided labels its accuracy may be the highest.
    """

    def __init__(self, rows: Iterable[RowScores]) -> None:
        candidates = [row for row in rows if not row.stale]
        folded = [row.mean(ACCURACY[CV]) is not None for row in candidates]
        self.split = CV if folded and all(folded) else VALIDATION
        self.ranked = sorted(candidates, key=lambda row: (row.all_runs_failed, -self.score(row)))

    def score(self, row: RowScores) -> float:
        """0 for an outside system, of which only the test answers are known."""
        return row.mean(ACCURACY[self.split]) or 0.0

    @property
    def best(self) -> str:
        """The name of the best row, or of no row."""
        return self.ranked[0].name if self.ranked else ""

    @property
    def useful(self) -> list[RowScores]:
        """Those that clearly beat always giving the commonest label, from the best down."""
        floors = [self.score(row) + MARGIN for row in self.ranked if row.variant == "majority"]
        floor = max(floors, default=0)
        return [row for row in self.ranked if self.score(row) > floor and not row.all_runs_failed]

    @property
    def where(self) -> str:
        """As in “did best on validation”."""
        return "in cross-validation" if self.split == CV else "on validation"
