"""Which examples each run got right: all that a comparison needs, and no corpus text."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentihop.core.errors import SentihopError

FORMAT_VERSION = 1
# What a run is scored on. `cv` is the training and the validation split, each fold held out.
TEST, VALIDATION, CV = "test", "validation", "cv"


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The runs of one row of results on one set of examples, which tests them."""

    correct: NDArray[np.bool_]  # runs × examples
    seeds: tuple[int, ...]  # one a run
    sentences: NDArray[np.int64]  # for each example, the number of its sentence
    test_hash: str

    def __post_init__(self) -> None:
        expected = (len(self.seeds), len(self.sentences))
        if self.correct.shape != expected or 0 in expected:
            raise ValueError(f"outcomes of shape {self.correct.shape} for {expected} were given")
        if len(set(self.seeds)) < len(self.seeds):
            raise ValueError(f"a seed is repeated in {self.seeds}")

    @property
    def accuracy(self) -> float:
        """The mean over runs, in percent."""
        return 100 * float(self.correct.mean())

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Outcomes)
            and self.test_hash == other.test_hash
            and tuple(self.seeds) == tuple(other.seeds)
            and np.array_equal(self.sentences, other.sentences)
            and np.array_equal(self.correct, other.correct)
        )


AllOutcomes = Mapping[str, Mapping[str, Outcomes]]  # dataset → row → its runs


def identify_test_set(
    texts: Iterable[str], spans: Iterable[tuple[int | None, int | None]], labels: Iterable[str]
) -> tuple[str, NDArray[np.int64]]:
    """Return a hash of the test examples in their order, and each one's sentence number.

    A span is the aspect's (start, end) in characters, or (None, None).
    """
    digest = hashlib.sha256()
    numbers: dict[str, int] = {}
    sentences = []
    for text, span, label in zip(texts, spans, labels, strict=True):
        bounds = [None if bound is None else int(bound) for bound in span]
        digest.update(json.dumps([text, bounds, label]).encode())
        sentences.append(numbers.setdefault(text, len(numbers)))
    return digest.hexdigest()[:16], np.array(sentences, dtype=np.int64)


def is_sweep(row: str) -> bool:
    """A headline row is named `memnet`, a sweep's row `hops/memnet/hops=7`."""
    return "/" in row


def dump_outcomes(test: AllOutcomes, **others: AllOutcomes) -> str:
    """Write them in the order given: a line a run, a bit an example.

    Each of the other splits is a further key of its dataset, which older readers pass over.
    """
    datasets = {name: _pack(rows) for name, rows in test.items() if rows}
    for split, outcomes in others.items():
        for name, rows in outcomes.items():
            if rows:
                datasets[name][split] = _pack(rows)
    return json.dumps({"format_version": FORMAT_VERSION, "datasets": datasets}, indent=1) + "\n"


def load_outcomes(
    text: str, file: str = "outcomes.json", split: str = TEST
) -> dict[str, dict[str, Outcomes]]:
    """Read the datasets that have this split. `file` names the text's origin in messages."""
    try:
        content = json.loads(text)
        if (version := content["format_version"]) != FORMAT_VERSION:
            raise SentihopError(
                f"{file}: format_version is {version!r}, and this sentihop reads {FORMAT_VERSION}. "
                "Use the sentihop that wrote the file, or make it again with `dvc repro`."
            )
        return {
            name: _unpack(dataset if split == TEST else dataset[split])
            for name, dataset in content["datasets"].items()
            if split == TEST or split in dataset
        }
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        reason = f"the key {error} is missing" if isinstance(error, KeyError) else error
        raise SentihopError(
            f"{file} is damaged: {reason}. Make it again with `dvc repro`."
        ) from None


def _pack(rows: Mapping[str, Outcomes]) -> dict[str, Any]:
    first, packed = next(iter(rows.values())), {}
    for name, row in rows.items():
        runs = (base64.b64encode(np.packbits(run).tobytes()).decode() for run in row.correct)
        packed[name] = dict(zip(map(str, row.seeds), runs, strict=True))
    sentences = " ".join(map(str, first.sentences))
    return {"test_hash": first.test_hash, "sentences": sentences, "rows": packed}


def _unpack(dataset: dict[str, Any]) -> dict[str, Outcomes]:
    sentences = np.array(dataset["sentences"].split(), dtype=np.int64)
    rows = {}
    for name, runs in dataset["rows"].items():
        packed = [list(base64.b64decode(run, validate=True)) for run in runs.values()]
        if {len(run) for run in packed} != {(len(sentences) + 7) // 8}:
            raise ValueError(f"the runs of {name} do not have {len(sentences)} examples each")
        bits = np.unpackbits(np.array(packed, dtype=np.uint8), axis=1, count=len(sentences))
        seeds = tuple(map(int, runs))
        rows[name] = Outcomes(bits.astype(bool), seeds, sentences, dataset["test_hash"])
    return rows
