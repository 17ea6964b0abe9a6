"""A diff as Markdown that reads well both in a terminal and on a pull request."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tabulate import tabulate

from sentihop.display.wording import count
from sentihop.project.ci.diff import Diff, RowChange
from sentihop.scoring.measures import MEASURES
from sentihop.scoring.outcomes import CV, TEST, VALIDATION, Outcomes, is_sweep
from sentihop.scoring.significance import Verdict

SPLITS = {CV: "Cross-validation", VALIDATION: "Validation", TEST: "Test"}  # in the page's order
EXAMPLES = {CV: "training file", VALIDATION: "validation set", TEST: "test set"}
NOT_COMPARED = ("not comparable", "added", "removed")
Rows = Sequence[RowChange]


def diff_as_markdown(diff: Diff, hide_test: bool = False) -> str:
    """What to choose by comes first. `hide_test` leaves out all that the test split says."""
    splits = {split: diff.on(split) for split in SPLITS if not (hide_test and split == TEST)}
    blocks = [
        *_stale(diff),
        f"## Accuracy: {_code(diff.base.name)} → {_code(diff.head.name)}",
        *_summary(diff, splits),
        *_failed(diff.on(TEST)),
        *_parameters(diff),
    ]
    for split, rows in splits.items():
        changed = [row for row in rows if row.judgement]
        if parts := [*_changed(changed), *_other_measures(changed), *_not_compared(rows, split)]:
            blocks += [f"### {SPLITS[split]} accuracy", *parts]
    shown = [row for rows in splits.values() for row in rows]
    return "\n\n".join([*blocks, *_notes(shown), *_unchanged(shown)])


def _stale(diff: Diff) -> Iterator[str]:
    remedy = " Run `dvc repro`, and compare again."
    for side, revision, ending in (("head", diff.head, remedy), ("base", diff.base, "")):
        if revision.stale:
            yield (
                f"**Stale: the reports of the {side}, {_code(revision.name)}, do not belong to its "
                f"code and parameters.** The scores below may be from before these changes.{ending}"
            )
            yield "\n".join(
                f"- {_code(reason)}: {_code(first)}"
                + (f" and {count(len(others), 'other stage')}" if others else "")
                for reason, (first, *others) in revision.stale.items()
            )


def _summary(diff: Diff, splits: Mapping[str, Rows]) -> Iterator[str]:
    sides = {"base": diff.base, "head": diff.head}
    missing = [
        f"**The {side}, {_code(revision.name)}, has no reports** "
        f"(no {_code(revision.outcomes_path)})."
        for side, revision in sides.items()
        if not revision.outcomes
    ]
    if missing:
        yield " ".join([*missing, "There is nothing to compare."])
        return
    tallies = {split: _tally(rows) for split, rows in splits.items() if rows}
    if any(tallies.values()):
        yield "\n".join(
            f"- {SPLITS[split]}: " + (f"**{tally}.**" if tally else "no score changed.")
            for split, tally in tallies.items()
        )
    elif diff.base.stale or diff.head.stale:
        yield "**Whether a score changes is not known** while reports are stale."
    elif tallies or TEST in splits:
        yield f"**No {'' if TEST in splits else 'validation '}score changed.**"
    for side, revision in sides.items():
        if revision.outcomes[TEST] and not revision.outcomes[VALIDATION]:
            yield (
                f"The {side}, {_code(revision.name)}, has reports of an older sentihop, without "
                "validation outcomes. Test scores are for reporting a change, not for choosing one."
            )


def _tally(rows: Rows) -> str:
    counts = Counter(row.verdict for row in rows)
    words = (Verdict.WORSE, Verdict.BETTER, Verdict.NOISE, *NOT_COMPARED)
    return ", ".join(f"{count(counts[word], 'row')} {word}" for word in words if counts[word])


def _failed(rows: Rows) -> Iterator[str]:
    if failed := [row for row in rows if any(row.failed_runs) and row.status != "unchanged"]:
        yield (
            "**Some runs learned nothing**, and gave one answer throughout. A difference in these "
            "rows shows that training failed, and not which model is better."
        )
        line = "- {}, {}: {} before, {} now"
        yield "\n".join(line.format(*_which(row), *row.failed_runs) for row in failed)


def _parameters(diff: Diff) -> Iterator[str]:
    cells = []
    for key, values in diff.parameters.items():
        texts = {side: json.dumps(values[side], ensure_ascii=False, default=str) for side in values}
        old, new = (_code(texts[side]) if side in texts else "absent" for side in ("old", "new"))
        cells.append([_code(key), old, new])
    if cells:
        yield _table(["parameter", "old", "new"], cells)


def _changed(rows: Rows) -> Iterator[str]:
    if headline := [row for row in rows if not is_sweep(row.name)]:
        yield _scores(headline, "variant")
    if sweep := [row for row in rows if is_sweep(row.name)]:
        beyond = sum(row.verdict != Verdict.NOISE for row in sweep)
        title = f"{count(len(sweep), 'sweep row')} changed, {beyond} beyond noise"
        yield _folded(title, _scores(sweep, "setting"), opened=beyond > 0)


def _other_measures(rows: Rows) -> Iterator[str]:
    cells = [
        [*_which(row), MEASURES[key].title, f"{old:.2f}", f"{new:.2f}", MEASURES[key].better or ""]
        for row in rows
        for key, (old, new) in row.measures.items()
    ]
    if cells:
        header = ["dataset", "variant", "measure", "old", "new", "better if"]
        yield _folded("Other measures, not tested for noise", _table(header, cells, range(3, 5)))


def _not_compared(rows: Rows, split: str) -> Iterator[str]:
    for dataset in dict.fromkeys(row.dataset for row in rows if row.status == "not comparable"):
        yield (
            f"**The {EXAMPLES[split]} of {_code(dataset)} differs, so its scores are not "
            "comparable.** Its texts, aspects, labels or their order changed."
        )
    rows = [row for status in NOT_COMPARED for row in rows if row.status == status]
    if headline := [row for row in rows if not is_sweep(row.name)]:
        yield _scores(headline, "variant")
    if sweep := [row for row in rows if is_sweep(row.name)]:
        yield _folded(f"{count(len(sweep), 'sweep row')} not compared", _scores(sweep, "setting"))


def _scores(rows: Rows, heading: str) -> str:
    """A table of rows that all have a verdict, or that all have none."""
    cells = []
    for row in rows:
        ending = [row.status]
        if judged := row.judgement:
            ending = [f"{judged.difference:+.2f}", f"{judged.low:+.2f} to {judged.high:+.2f}"]
            ending.append(row.verdict if row.verdict == Verdict.NOISE else f"**{row.verdict}**")
        cells.append([*_which(row), _score(row, row.old), _score(row, row.new), *ending])
    ending = ["difference", "interval", "verdict"] if rows[0].judgement else ["status"]
    header = ["dataset", heading, "old", "new", *ending]
    return _table(header, cells, numeric=range(2, len(header) - 1))


def _score(row: RowChange, side: Outcomes | None) -> str:
    if side is None:
        return ""
    return f"{side.accuracy:.2f}{'†' if row.judgement and len(side.seeds) == 1 else ''}"


def _notes(rows: Rows) -> Iterator[str]:
    if changed := [row for row in rows if row.judgement]:
        yield (
            "Means over seeds, in percent. An interval covers seeds and sentences: it is the "
            "95% interval, widened by Holm's correction over the rows of its table. *Within noise* "
            "does not mean equal: the true difference may be anywhere in the interval."
        )
    if any(len(side.seeds) == 1 for row in changed for side in (row.old, row.new) if side):
        yield "† One run, taken to be deterministic. If it is not, the interval is too narrow."


def _unchanged(rows: Rows) -> Iterator[str]:
    """The rows that are the same on every split: a dataset's variants, and its count of sweeps."""
    differing = {(row.dataset, row.name) for row in rows if row.status != "unchanged"}
    keys = dict.fromkeys((row.dataset, row.name) for row in rows)
    same, lines = [key for key in keys if key not in differing], []
    for dataset in dict(same):
        names = [name for its_dataset, name in same if its_dataset == dataset]
        shown = [_code(name) for name in names if not is_sweep(name)]
        if sweeps := sum(map(is_sweep, names)):
            shown.append(count(sweeps, "sweep row"))
        lines.append(f"- {_code(dataset)}: {', '.join(shown)}")
    if same:
        yield _folded(count(len(same), "unchanged row"), "\n".join(lines))


def _which(row: RowChange) -> list[str]:
    return [_code(row.dataset), _code(row.name)]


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
