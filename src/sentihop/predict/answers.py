"""What a model answers: plain data, and part of the public API."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Prediction:
    """The label of one example or, in its place, the reason why there is none."""

    text: str
    aspect: str | None  # text[start:end]; with a reason, the term that was asked for
    start: int | None
    end: int | None
    label: str | None
    probabilities: dict[str, float] | None  # of each label, calibrated on validation
    narrowed: bool = False  # the text is long, and only the aspect's surroundings were read
    reason: str | None = None

    def as_json(self) -> dict[str, object]:
        """A line of `sentihop predict --json`."""
        keys = ("text", "aspect", "start", "end", "label", "probabilities")
        return {key: getattr(self, key) for key in ((*keys, "reason") if self.reason else keys)}


@dataclass(slots=True)
class FoundOpinion(Prediction):
    """The words that judge, and their label. The aspect is None where the text names none."""

    opinion: str = ""  # text[opinion_start:opinion_end]
    opinion_start: int = 0
    opinion_end: int = 0
    confidence: float = 1.0  # from 0 to 1: how sure the model is of the words and of their aspect
    is_request: bool = False  # it asks for something, or suggests it; its label is then no praise

    def as_json(self) -> dict[str, object]:
        """A line of `sentihop analyze --json`."""
        keys = ("opinion", "opinion_start", "opinion_end", "is_request")
        return Prediction.as_json(self) | {key: getattr(self, key) for key in keys}


@dataclass(slots=True)
class Evaluation:
    """A model's scores on a labelled file, in percent."""

    examples: int
    accuracy: float | None  # None only if the file has opinions, and none of them names an aspect
    macro_f1: float | None
    confusion: dict[str, dict[str, int]]  # the file's label -> the model's label -> how often
    left_out: dict[str, int]  # why a row was not scored -> how many were not
    # Of the opinions that `general` finds by itself, if the file marks opinion words:
    reviews: int | None = None  # distinct texts
    span_f1: float | None = None
    span_label_f1: float | None = None
    triplet_f1: float | None = None
    complaints_found: float | None = None
    complaints_right: float | None = None
    learned_from: list[str] = field(default_factory=list)  # datasets, and any pretrained model
    seen: dict[str, int] = field(default_factory=dict)  # DATASET/SPLIT -> the file's texts in it
    # 95% intervals, over the choice of texts:
    accuracy_interval: tuple[float, float] | None = None
    macro_f1_interval: tuple[float, float] | None = None

    def as_json(self) -> dict[str, object]:
        """The output of `sentihop evaluate --json`."""
        keys = ["examples", "accuracy", "macro_f1"]
        if self.reviews:
            keys += ["reviews", "span_f1", "span_label_f1", "triplet_f1"]
            keys += ["complaints_found", "complaints_right"]
        return {key: getattr(self, key) for key in keys}


@dataclass(slots=True)
class Explanation:
    """What a prediction rests on. What a model does not have is None.

    A label's score is its `bias` plus its `shares`, and the softmax of the scores is
    `prediction.probabilities`.
    """

    prediction: Prediction
    variant: str
    words: list[str]  # all that the model read, the aspect's too
    aspect_words: range  # positions in `words`
    unknown_words: list[str]  # those that the model has no vector for
    attention: list[list[float]] | None  # [hop][word]
    shares: dict[str, list[float]] | None  # [label][word]
    bias: dict[str, float] | None

    def as_json(self) -> dict[str, object]:
        """The output of `sentihop explain --json`, which lists the context words only."""
        context = [at for at in range(len(self.words)) if at not in self.aspect_words]
        return self.prediction.as_json() | {
            "tokens": [self.words[at] for at in context],
            "attention": [[hop[at] for at in context] for hop in self.attention or []],
        }
