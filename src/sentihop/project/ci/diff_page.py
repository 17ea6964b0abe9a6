"""A diff as Markdown that reads well both in a terminal and on a pull request."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tabulate import tabulate

from sentihop.display.wording import count
from sentihop.project.ci.diff import Diff, RowChange
from sentihop.scoring.measures import MEASURES
from sentihop.scoring.outcomes import CV, TEST, VALIDATION, Outcomes, is_sweep
from sentihop.scoring.significance import Verdict

SPLITS = {CV: "Cross-validation", VALIDATION: "Validation", TEST: "Test"}  # in the page's order
EXAMPLES = {CV: "training file", VALIDATION: "validation set", TEST: "test set"}


def diff_as_markdown(diff: Diff, hide_test: bool = False) -> str:
    """What to choose by comes first. `hide_test` leaves out all that the test split says."""
    views = {split: diff.on(split) for split in SPLITS if not (hide_test and split == TEST)}
    rows = [row for view in views.values() for row in view.rows]
    blocks = [
        *_stale(diff),
        f"## Accuracy: {_code(diff.base.name)} → {_code(diff.head.name)}",
        *_summary(diff, views),
        *_failed(diff),
        *_parameters(diff),
    ]
    for split, view in views.items():
        if parts := [*_changed(view), *_other_measures(view), *_not_compared(view)]:
            blocks += [f"### {SPLITS[split]} accuracy", *parts]
    return "\n\n".join([*blocks, *_notes(rows), *_unchanged(rows)])


def _stale(diff: Diff) -> Iterator[str]:
    for side, revision in (("head", diff.head), ("base", diff.base)):
        if revision.stale:
            yield (
                f"**Stale: the reports of the {side}, {_code(revision.name)}, do not belong to its "
                "code and parameters.** The scores below may be from before these changes."
                + " Run `dvc repro`, and compare again."
                * (side == "head")
            )
            yield "\n".join(
                f"- {_code(reason)}: {_code(first)}"
                + f" and {count(len(others), 'other stage')}" * bool(others)
                for reason, (first, *others) in revision.stale.items()
            )


def _summary(diff: Diff, views: Mapping[str, Diff]) -> Iterator[str]:
    sides = {"base": diff.base, "head": diff.head}
    missing = [
        f"**The {side}, {_code(revision.name)}, has no reports** "
        f"(no {_code(revision.outcomes_path)})."
        for side, revision in sides.items()
        if revision.outcomes is None
    ]
    if missing:
        yield " ".join([*missing, "There is nothing to compare."])
        return
    tallies = {split: _tally(view) for split, view in views.items() if view.rows}
    if any(tallies.values()):
        yield "\n".join(
            f"- {SPLITS[split]}: " + (f"**{tally}.**" if tally else "no score changed.")
            for split, tally in tallies.items()
        )
    elif diff.base.stale or diff.head.stale:
        yield "**Whether a score changes is not known** while reports are stale."
    elif tallies or TEST in views:
        yield f"**No {'' if TEST in views else 'validation '}score changed.**"
    for side, revision in sides.items():
        if revision.outcomes and not revision.validation:
            yield (
                f"The {side}, {_code(revision.name)}, has reports of an older sentihop, without "
                "validation outcomes. Test scores are for reporting a change, not for choosing one."
            )


def _failed(diff: Diff) -> Iterator[str]:
    lines = [
        f"- {_code(row.dataset)}, {_code(row.name)}: {old} before, {new} now"
        for row in diff.rows
        for old, new in [diff.failed_runs(row)]
        if (old or new) and row.status != "unchanged"
    ]
    if lines:
        yield (
            "**Some runs learned nothing**, and gave one answer throughout. A difference in these "
            "rows shows that training failed, and not which model is better."
        )
        yield "\n".join(lines)


def _tally(diff: Diff) -> str:
    counts = [
        *((diff.judged(v), v.value) for v in (Verdict.WORSE, Verdict.BETTER, Verdict.NOISE)),
        *((diff.having(status), status) for status in ("not comparable", "added", "removed")),
    ]
    return ", ".join(f"{count(len(rows), 'row')} {word}" for rows, word in counts if rows)


def _parameters(diff: Diff) -> Iterator[str]:
    if diff.parameters:
        cells = [
            ["absent" if text is None else _code(text) for text in (key, old, new)]
            for key, old, new in diff.parameters
        ]
        yield _table(["parameter", "old", "new"], cells)


def _changed(diff: Diff) -> Iterator[str]:
    changed = diff.having("changed")
    if headline := [row for row in changed if not is_sweep(row.name)]:
        yield _judgements(headline, "variant")
    if sweep := [row for row in changed if is_sweep(row.name)]:
        beyond = [row for row in sweep if row not in diff.judged(Verdict.NOISE)]
        title = f"{count(len(sweep), 'sweep row')} changed, {len(beyond)} beyond noise"
        yield _folded(title, _judgements(sweep, "setting"), opened=bool(beyond))


def _notes(rows: Sequence[RowChange]) -> Iterator[str]:
    if changed := [row for row in rows if row.status == "changed"]:
        yield (
            "Means over seeds, in percent. An interval covers seeds and sentences: it is the "
            "95% interval, widened by Holm's correction over the rows of its table. *Within noise* "
            "does not mean equal: the true difference may be anywhere in the interval."
        )
    if any(len(side.seeds) == 1 for row in changed for side in (row.old, row.new) if side):
        yield "† One run, taken to be deterministic. If it is not, the interval is too narrow."


def _judgements(rows: Sequence[RowChange], heading: str) -> str:
    cells = [
        [
            _code(row.dataset),
            _code(row.name),
            _score(row.old) + _mark(row.old),
            _score(row.new) + _mark(row.new),
            f"{judged.difference:+.2f}",
            f"{judged.low:+.2f} to {judged.high:+.2f}",
            judged.verdict if judged.verdict == Verdict.NOISE else f"**{judged.verdict}**",
        ]
        for row in rows
        if (judged := row.judgement)
    ]
    header = ["dataset", heading, "old", "new", "difference", "interval", "verdict"]
    return _table(header, cells, numeric=range(2, 6))


def _other_measures(diff: Diff) -> Iterator[str]:
    cells = []
    for row in diff.having("changed"):
        for name, (old, new) in diff.measures(row).items():
            measure, which = MEASURES[name], [_code(row.dataset), _code(row.name)]
            cells.append([*which, measure.title, f"{old:.2f}", f"{new:.2f}", measure.better or ""])
    if cells:
        header = ["dataset", "variant", "measure", "old", "new", "better if"]
        yield _folded("Other measures, not tested for noise", _table(header, cells, range(3, 5)))


def _not_compared(diff: Diff) -> Iterator[str]:
    incomparable = diff.having("not comparable")
    for dataset, split in dict.fromkeys((row.dataset, row.split) for row in incomparable):
        yield (
            f"**The {EXAMPLES[split]} of {_code(dataset)} differs, so its scores are not "
            "comparable.** Its texts, aspects, labels or their order changed."
        )
    rows = [*incomparable, *diff.having("added"), *diff.having("removed")]
    if headline := [row for row in rows if not is_sweep(row.name)]:
        yield _scores(headline, "variant")
    if sweep := [row for row in rows if is_sweep(row.name)]:
        yield _folded(f"{count(len(sweep), 'sweep row')} not compared", _scores(sweep, "setting"))


def _scores(rows: Sequence[RowChange], heading: str) -> str:
    cells = [
        [_code(row.dataset), _code(row.name), _score(row.old), _score(row.new), row.status]
        for row in rows
    ]
    return _table(["dataset", heading, "old", "new", "status"], cells, numeric=range(2, 4))


def _unchanged(rows: Sequence[RowChange]) -> Iterator[str]:
    """Those that are the same on every split."""
    same = {(row.dataset, row.name): row for row in rows}
    for row in rows:
        if row.status != "unchanged":
            same.pop((row.dataset, row.name), None)
    if same:
        yield _folded(count(len(same), "unchanged row"), _names(list(same.values())))


def _names(rows: Sequence[RowChange]) -> str:
    """A line a dataset, which names its variants and counts its sweep rows."""
    lines = []
    for dataset in dict.fromkeys(row.dataset for row in rows):
        its_rows = [row for row in rows if row.dataset == dataset]
        names = [_code(row.name) for row in its_rows if not is_sweep(row.name)]
        if sweep := [row for row in its_rows if is_sweep(row.name)]:
            names.append(count(len(sweep), "sweep row"))
        lines.append(f"- {_code(dataset)}: {', '.join(names)}")
    return "\n".join(lines)


def _score(outcomes: Outcomes | None) -> str:
    return f"{outcomes.accuracy:.2f}" if outcomes else ""


def _mark(outcomes: Outcomes | None) -> str:
    return "†" if outcomes and len(outcomes.seeds) == 1 else ""


def _folded(title: str, body: str, opened: bool = False) -> str:
    return f"<details{' open' if opened else ''}><summary>{title}</summary>\n\n{body}\n\n</details>"


def _table(header: list[str], rows: list[list[str]], numeric: Sequence[int] = ()) -> str:
    # A bar ends a cell even inside a code span.
    cells = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    alignment = ["right" if column in numeric else "left" for column in range(len(header))]
    return tabulate(cells, header, "pipe", disable_numparse=True, colalign=alignment)


def _code(text: str) -> str:
    """A code span, in which users' text makes no markup, link, mention or terminal escape."""
    text = "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
