"""What a model learned from, and which texts of a labelled file are among that."""

from collections import Counter
from collections.abc import Iterable

from sentihop.display.wording import count, listed
from sentihop.models.bundle.seen_texts import Source
from sentihop.predict.answers import Evaluation
from sentihop.predict.scorer import Scorer
from sentihop.text.same_text import text_hash

UNRECORDED = "other datasets that its bundle does not name"


def learned_from(scorer: Scorer) -> list[str]:
    """Its own dataset first, and last any pretrained model that it started from."""
    bundle, settings = scorer.bundle, scorer.bundle.model.settings
    if bundle.texts:
        names = sorted(bundle.texts.datasets("train"), key=bundle.config.dataset.__ne__)
    else:
        names = [bundle.config.dataset, *[UNRECORDED] * scorer.reads_extra_data]
    base = getattr(settings, "pretrained", "").partition("@")[0]
    return [*names, f"the pretrained {base}"] if base else names


class Overlap:
    """Of the texts, it keeps only those that the model has seen, and so takes bounded memory."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.seen: dict[int, Source] = {}

    def add(self, texts: Iterable[str]) -> None:
        if known := self.scorer.bundle.texts:
            hashes = map(text_hash, set(texts))
            self.seen |= {each: source for each in hashes if (source := known.source_of(each))}

    def counts(self) -> dict[str, int]:
        """Distinct texts, by where the model met them, such as `laptop/train`."""
        return dict(Counter(f"{s.dataset}/{s.use}" for s in sorted(self.seen.values())))

    def note(self) -> str:
        note = f"the model learned from {listed(learned_from(self.scorer))}"
        if self.scorer.bundle.texts:
            return note
        return f"{note}. Its bundle has no record of its texts, so any of these may be among them"


def overlap_warnings(evaluation: Evaluation) -> list[str]:
    if not evaluation.seen:
        return []
    total = count(sum(evaluation.seen.values()), "text")
    parts = listed(f"{amount:,} in {source}" for source, amount in evaluation.seen.items())
    return [
        f"the model has seen {total} of this file before ({parts}). Scores on those are higher "
        "than on new text, so take them out for a fair test"
    ]
