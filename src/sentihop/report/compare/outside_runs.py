"""The rows of a file of predictions as a run like ours, with an account of every row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sentihop.core.errors import SentihopError
from sentihop.core.records import CONFLICT, HEADLINE, RUNS, Example, RunRecord
from sentihop.formats.cells import whole_number
from sentihop.report.compare.matching import Fate, Matcher, Matching
from sentihop.report.compare.predictions import OPTION, Guess, PredictionFile
from sentihop.scoring.label_map import LabelMap, labels_by_spelling
from sentihop.scoring.results import NO_ANSWER


@dataclass(frozen=True)
class OutsideRun:
    system: str
    seed: int
    file: PredictionFile
    matching: Matching
    labels: list[str | None]  # the answer to each test example, as the dataset spells it

    def record(self, dataset: str, is_shown: bool) -> RunRecord:
        labels = [label or NO_ANSWER for label in self.labels]
        names = sorted(set(labels))
        confidence = [guess and guess.confidence for guess in self.matching.answers]
        return dict.fromkeys(RUNS.names) | {
            "study": HEADLINE,
            "dataset": dataset,
            "variant": self.system,
            "seed": self.seed,
            "labels": names,
            "test_predictions": [names.index(label) for label in labels],
            "test_confidence": [share or 0 for share in confidence] if any(confidence) else [],
            "bundled": is_shown,
        }


def outside_runs(
    system: str,
    files: Sequence[PredictionFile],
    matcher: Matcher,
    labels: list[str],
    label_map: LabelMap,
) -> Iterator[OutsideRun]:
    """Runs keep their files' seeds if those are distinct numbers, and else are numbered from 0."""
    given = [(file, seed) for file in files for seed in file.runs]
    numbers = [n for _, seed in given if (n := whole_number(seed or "")) is not None]
    seeds = numbers if len(set(numbers)) == len(given) else range(len(given))
    known = {CONFLICT: None, None: None} | labels_by_spelling(labels, label_map, "dataset")
    for seed, (file, given_seed) in zip(seeds, given, strict=True):
        matching = _match(file, given_seed, matcher)
        _require_known_labels(file, matching.rows[Fate.MATCHED], known, labels)
        answers = [known[guess.label] if guess else None for guess in matching.answers]
        run = OutsideRun(system, seed, file, matching, answers)
        if file.may_be_gold and file.spare_columns and is_flawless(run, matcher.examples):
            raise SentihopError(
                f"{file.name}: the column {file.column!r} holds the right label in every row, so "
                f"it is no prediction. Name the column of predictions with {OPTION}. The others "
                f"are {', '.join(f'{column!r:.40}' for column in file.spare_columns[:20])}."
            )
        yield run


def is_flawless(run: OutsideRun, test: Sequence[Example]) -> bool:
    rights = [label == gold.label for label, gold in zip(run.labels, test, strict=False) if label]
    return bool(rights) and all(rights)


def _match(file: PredictionFile, seed: str | None, matcher: Matcher) -> Matching:
    matching = matcher.match(file.runs[seed])
    if matching.rows[Fate.MATCHED]:
        return matching
    first = next(guesses[0] for guesses in matching.rows.values() if guesses)
    remedy = "Check --dataset. `sentihop examples` writes the examples to predict on."
    if matcher.has_aspects and not file.has_aspects:
        remedy = "The dataset has aspects, and the file none: name them with --aspect-column."
    rows = "no row" if seed is None else f"no row of seed {seed:.20}"
    raise SentihopError(
        f"{file.name}: {rows} is a test example. The first, in {file.unit} {first.line}, is "
        f"{first.text or first.fault!r:.80}. {remedy}"
    )


def _require_known_labels(
    file: PredictionFile, guesses: list[Guess], known: LabelMap, labels: list[str]
) -> None:
    if strangers := [guess for guess in guesses if guess.label not in known]:
        names = list(dict.fromkeys(f"{guess.label:.30}" for guess in strangers))
        pairs = ",".join(f"{name}=LABEL" for name in sorted(names[:5]))
        raise SentihopError(
            f"{file.name}, {file.unit} {strangers[0].line}: the dataset has no label "
            f"{names[0]!r}. Its labels are {', '.join(labels)}. Say which is which with "
            f"--label-map {pairs!r}. With nothing after the =, a label counts as no answer."
        )
