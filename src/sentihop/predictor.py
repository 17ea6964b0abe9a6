"""What `sentihop.load` gives. docs/study/prediction-reference.md lists its public API."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json
from sentihop.core.records import Example
from sentihop.corpus.options import ReadOptions
from sentihop.formats.cells import NO_TEXT
from sentihop.models.bundle.reading import REMEDY
from sentihop.models.bundle.writing import CONFIG, Bundle
from sentihop.predict.answers import Evaluation, Explanation, Prediction
from sentihop.predict.queries import Aspect, Query, batches, refusal, resolve
from sentihop.predict.rows import Tally
from sentihop.predict.scorer import Scorer
from sentihop.project.root import include_project_families
from sentihop.reviews.findings.opinions.cache import Cache
from sentihop.reviews.findings.opinions.finder import AspectFinder, Finder, GeneralFinder
from sentihop.reviews.findings.opinions.remembering import Memory
from sentihop.reviews.model import VARIANT
from sentihop.reviews.model.bundles import folder_of, open_bundle
from sentihop.reviews.model.opinion_scorer import OpinionScorer
from sentihop.scoring.label_map import LabelMap

if TYPE_CHECKING:
    import pandas as pd

    from sentihop.predict.evaluation import Evaluator
    from sentihop.reviews.findings.differences import Period
    from sentihop.reviews.findings.themes.categories_file import GivenCategories
    from sentihop.reviews.outputs.frames import Findings

DEVICES = ("cpu", "cuda", "auto")


def _use_one_thread() -> None:
    """A fork has none of its parent's OpenMP threads, and torch would wait for them for ever."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


if hasattr(os, "register_at_fork"):  # Windows does not fork
    os.register_at_fork(after_in_child=_use_one_thread)


class Predictor:
    """A trained model. An aspect is a term that occurs once, or the offsets `(start, end)`."""

    def __init__(self, bundle: Bundle, folder: Path, device: str) -> None:
        if bundle.config.task == "extraction":
            raise SentihopError(
                f"{folder} only finds aspects. Name a model that judges them, such as "
                f"models/{bundle.config.dataset}/compact: `analyze` takes the extractor from there."
            )
        if device not in DEVICES:
            raise SentihopError(f"device is {device!r}. Choose from {', '.join(DEVICES)}.")
        self.bundle, self.task = bundle, bundle.config.task
        self.variant, self.labels = bundle.config.variant, list(bundle.config.labels)
        self.scorer: Scorer
        self._open_finder: Callable[[], Finder]
        if self.variant == VARIANT:
            self.scorer = OpinionScorer(bundle, folder, device)
            self._open_finder = partial(GeneralFinder, self.scorer)
        elif device == "cuda":
            raise SentihopError(f"{folder} predicts on the CPU alone. Leave the device out.")
        else:
            from sentihop.predict.family_scorer import FamilyScorer  # slow to import

            self.scorer = FamilyScorer(bundle, folder)
            self._open_finder = partial(AspectFinder, self.scorer)

    @classmethod
    def load(cls, path: str | PathLike[str], device: str = "cpu", is_lazy: bool = False) -> Self:
        """If lazy, an unedited `general` is opened only once it is asked something."""
        folder = folder_of(path)
        include_project_families(folder)
        try:
            bundle = open_bundle(folder)
        except OSError as error:
            raise SentihopError(f"{folder} cannot be read: {error.strerror}. {REMEDY}") from None
        # A trial shows whether a config.json that was edited on purpose still fits the weights.
        try:
            predictor = cls(bundle, folder, device)
            is_sound = predictor.variant == VARIANT and read_json(folder / CONFIG).get("checksum")
            if not (is_lazy and is_sound):
                predictor.predict("trial", "trial" if predictor.task == "aspect" else None)
        except (LookupError, ValueError, RuntimeError) as error:
            raise SentihopError(
                f"{folder} is damaged: its {CONFIG} does not fit its other files. {REMEDY}"
            ) from error
        return predictor

    def predict(self, text: str, aspect: Aspect | None = None) -> Prediction:
        """Judge one example. One that cannot be scored raises `SentihopError`."""
        return self.scorer.predict(self._sound([(text, aspect)]))[0]

    def predict_many(self, examples: Iterable[Query]) -> list[Prediction]:
        """Judge texts or `(text, aspect)` pairs. One that cannot be scored gets a `reason`."""
        predictions = []
        for batch in batches(self._resolved(examples, self.task == "aspect"), attrgetter("text")):
            scored = iter(self.scorer.predict([e for e in batch if isinstance(e, Example)]))
            predictions += [next(scored) if isinstance(e, Example) else e for e in batch]
        return predictions

    def probabilities(self, examples: Iterable[Query]) -> np.ndarray:
        """The same as an array, [example, label]. One that cannot be scored raises."""
        parts = batches(self._sound(examples), attrgetter("text"))
        logits = [self.scorer.score(part).outputs.logits for part in parts]
        return self.scorer.calibrated(np.concatenate(logits or [np.empty((0, len(self.labels)))]))

    def analyze(self, text: str) -> list[Prediction]:
        """A raw review's aspects, each judged; with `general`, its opinions. It may have none."""
        return self.analyze_many([text])[0]

    def analyze_many(self, texts: Iterable[str]) -> list[list[Prediction]]:
        """The same for each of many reviews, and far faster than one by one."""
        finder, given = self.finder, self._resolved(texts, has_aspects=False)
        for text in given:
            if isinstance(text, Prediction) and text.reason != NO_TEXT:
                raise refusal(text)
        return [
            [mention.prediction for mention in mentions]
            for batch in batches((text.text for text in given), str)
            for mentions in finder.find(batch)
        ]

    def findings(
        self,
        reviews: "pd.DataFrame | Iterable[str]",
        *,
        text: str | Sequence[str] | None = None,
        title: str | None = None,
        pros: str | Sequence[str] = (),
        cons: str | Sequence[str] = (),
        by: str | Sequence[str] = (),
        period: "Period | None" = None,
        rating: str | None = None,
        keep: str | Sequence[str] = (),
        product: str | Sequence[str] = (),
        themes: str | PathLike[str] | None = None,
        categories: "GivenCategories | None" = None,
        top: int = 10,
        html: str | PathLike[str] | None = None,
        unsure: str | PathLike[str] | None = None,
        unsure_reviews: int = 150,
        cache: bool = True,
    ) -> "Findings":
        """The opinions and the themes of many reviews, as data frames.

        Each keyword is the option of `sentihop analyze` with its name. `text` is `--text-column`,
        and `cache=False` is `--no-cache`. `categories` can also be names, or names with phrases.
        """
        from sentihop.reviews.outputs.frames import findings_of  # pandas loads slowly

        memory = Memory(Cache(cache))
        found = findings_of(
            self.finder.remembering(memory),
            reviews,
            text=text,
            title=title,
            pros=pros,
            cons=cons,
            by=by,
            period=period,
            rating=rating,
            keep=keep,
            product=product,
            themes=themes,
            categories=categories,
            top=top,
            html=html,
            unsure=unsure,
            unsure_reviews=unsure_reviews,
        )
        found.notes.extend(memory.cache.faults)
        return found

    @cached_property
    def finder(self) -> Finder:
        """Opened on first use, since a model without an extractor can still predict."""
        return self._open_finder()

    def evaluator(self, path: Path, label_map: LabelMap, tally: Tally) -> "Evaluator":
        from sentihop.predict.evaluation import Evaluator  # slow to import
        from sentihop.reviews.model.evaluation import OpinionEvaluator

        kind = OpinionEvaluator if self.variant == VARIANT else Evaluator
        return kind(self.scorer, path, label_map, tally)

    def evaluate(
        self, path: str | PathLike[str], label_map: LabelMap | None = None, **reading: Any
    ) -> Evaluation:
        """Score a labelled file. The other keywords are the reading options of docs/formats.md.

        `label_map` gives the model's label for a label of the file, or None to leave its rows out.
        """
        options = ReadOptions.parse(reading, "evaluate()")
        return self.evaluator(Path(path), label_map or {}, Tally()).evaluate(options)

    def explain(self, text: str, aspect: Aspect | None = None) -> Explanation:
        """Judge one example, with each hop's attention and each word's share where they exist."""
        return self.scorer.explain(self._sound([(text, aspect)])[0])

    def export(self, folder: str | PathLike[str], extractor: bool = False) -> None:
        """Write a self-contained copy to a new folder, on request with its dataset's extractor."""
        target = Path(folder)
        try:
            if target.exists() and (not target.is_dir() or any(target.iterdir())):
                raise SentihopError(f"{target} exists already. Delete it, or name a new folder.")
            with draft_of(target.resolve()) as draft:  # the folder appears only when it is complete
                self.scorer.save_copy(draft, extractor)
        except OSError as error:
            raise SentihopError(
                f"{target} cannot be written: {error.strerror}. Name another folder."
            ) from None

    def __repr__(self) -> str:
        return f"<Predictor {self.bundle.config.dataset}/{self.variant}: {', '.join(self.labels)}>"

    def _resolved(self, queries: Iterable[Query], has_aspects: bool) -> list[Example | Prediction]:
        # Each of these would be taken apart into letters or column names, and those be judged.
        if isinstance(queries, str | dict) or hasattr(queries, "columns"):
            raise TypeError("Give a list of texts or of pairs, such as zip(texts, aspects).")
        return [resolve(query, has_aspects) for query in queries]

    def _sound(self, queries: Iterable[Query]) -> list[Example]:
        examples = []
        for resolved in self._resolved(queries, self.task == "aspect"):
            if isinstance(resolved, Prediction):
                raise refusal(resolved)
            examples.append(resolved)
        return examples
