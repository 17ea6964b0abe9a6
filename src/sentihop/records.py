"""The example, and the Parquet tables that pass between stages."""

from typing import NamedTuple

import pyarrow as pa

CONFLICT = "conflict"
SPLITS = ("train", "validation", "test")
ROBUSTNESS = "robustness"  # a fourth split, only ever scored: the rows of ARTS


class Example(NamedTuple):
    """A text, the characters `text[start:end]` of its aspect if it has one, and its label."""

    text: str
    start: int | None = None
    end: int | None = None
    label: str | None = None
    group: str | None = None  # ARTS: the test example that this one is a rewording of

    @property
    def aspect(self) -> str | None:
        return None if self.start is None else self.text[self.start : self.end]


# Every text of a dataset, those without aspects too.
SENTENCES = pa.schema([("split", pa.string()), ("text", pa.string())])

EXAMPLES = pa.schema(
    [
        *SENTENCES,
        ("start", pa.int32()),
        ("end", pa.int32()),
        ("label", pa.string()),
        ("group", pa.string()),
    ]
)

# What the models read: lower-cased words, of which words[aspect_start:aspect_end] are the
# aspect's. Both bounds are 0 where there is no aspect.
TOKENS = pa.schema(
    [
        *EXAMPLES,
        ("words", pa.list_(pa.string())),
        ("aspect_start", pa.int32()),
        ("aspect_end", pa.int32()),
    ]
)

_SPAN = [("start", pa.int32()), ("end", pa.int32())]
_SENTENCE = [  # see models/base/tagging.py
    ("text", pa.string()),
    ("offset", pa.int32()),
    ("words", pa.list_(pa.string())),
    ("starts", pa.list_(pa.int32())),
    ("ends", pa.list_(pa.int32())),
    ("tags", pa.list_(pa.int8())),
]

# What an extractor reads: every distinct text, with all its aspects, those in conflict too.
ANNOTATIONS = pa.schema(
    [
        *SENTENCES,
        ("aspects", pa.list_(pa.struct([*_SPAN, ("label", pa.string())]))),
        ("sentences", pa.list_(pa.struct(_SENTENCE))),
    ]
)

# One row a run of an extractor: the aspects that it found in each text of two splits, in the order
# of the annotations.
FOUND = pa.schema(
    [
        ("seed", pa.int32()),
        ("validation", pa.list_(pa.list_(pa.struct(_SPAN)))),
        ("test", pa.list_(pa.list_(pa.struct(_SPAN)))),
    ]
)

VOCABULARY = pa.schema(
    [
        ("word", pa.string()),
        ("id", pa.int32()),
        ("count", pa.int32()),  # in the training split
        ("has_vector", pa.bool_()),
        ("vector", pa.list_(pa.float32())),
    ]
)

# One row a run. Lists over examples follow the order of that split in the tokens table, and a
# prediction is an index into `labels`.
RUNS = pa.schema(
    [
        ("study", pa.string()),
        ("dataset", pa.string()),
        ("variant", pa.string()),
        ("seed", pa.int32()),
        ("hops", pa.int32()),
        ("batch_size", pa.int32()),
        ("dropout", pa.float64()),
        ("labels", pa.list_(pa.string())),
        ("extra_data", pa.list_(pa.string())),  # other datasets or a pretrained model, by name
        # One value an epoch (for the SVM, a candidate C). Accuracies are shares, losses are means.
        ("train_loss", pa.list_(pa.float64())),
        ("validation_accuracy", pa.list_(pa.float64())),
        ("validation_loss", pa.list_(pa.float64())),
        ("test_accuracy", pa.list_(pa.float64())),
        ("test_loss", pa.list_(pa.float64())),
        ("epoch", pa.int32()),  # the one picked on validation, counted from 1
        ("test_predictions", pa.list_(pa.int32())),
        ("test_confidence", pa.list_(pa.float32())),  # calibrated probability of the prediction
        ("test_confidence_raw", pa.list_(pa.float32())),  # the same before calibration
        ("robustness_predictions", pa.list_(pa.int32())),  # headline runs only, else empty
        ("bundled", pa.bool_()),  # the headline run that did best on validation
        # The bundled run of a model with attention: for each test example its hops x words
        # weights, flattened, over all of `words`. A word that is not attended to has 0.
        ("test_attention", pa.list_(pa.list_(pa.float32()))),
    ]
)
