"""What a file's labels, such as `pos` or five stars, are called among a model's or a dataset's."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from sentihop.core.errors import SentihopError
from sentihop.formats.cells import clean_label

LabelMap = Mapping[Any, str | None]  # the file's label -> the model's, or None to leave it out
OPTION = "--label-map (in Python, label_map)"
# Numbers are not guessed: 1 is praise beside 0, and a complaint beside 5.
USUAL_NAMES = {
    "negative": ("neg", "bad", "-", "complaint", "negativ", "négatif", "negativo"),
    "neutral": ("neu", "neut", "neutre", "neutro"),
    "positive": ("pos", "good", "+", "praise", "positiv", "positif", "positivo"),
}

_PAIR = re.compile(r"([^=]+)=([^=,]*)(?:,|$)")  # so the file's label may hold a comma


def parse_label_map(options: Iterable[str]) -> dict[str, str]:
    """From options such as `1=negative,2=negative`."""
    found: dict[str, str] = {}
    for option in options:
        if not re.fullmatch(f"(?>{_PAIR.pattern})+", option):
            raise SentihopError(
                f"--label-map is {option!r:.60}. Give the file's labels with the model's, as in "
                "pos=positive,neg=negative."
            )
        for theirs, ours in _PAIR.findall(option):
            if found.setdefault(theirs.strip(), ours) != ours:
                raise SentihopError(f"--label-map gives {theirs!r:.60} two labels. Keep one.")
    return found


def labels_by_spelling(
    labels: list[str], label_map: LabelMap, owner: str = "model"
) -> dict[str | None, str | None]:
    """Every label that a file may have, spelled as the readers do, with the model's for it.

    Where the model's labels are the three polarities, or two, their usual names need no map.
    """
    usual = USUAL_NAMES if set(labels) <= USUAL_NAMES.keys() else {}
    found: dict[str | None, str | None] = {
        name: label for label in labels for name in (label, *usual.get(label, ()))
    }
    for theirs, ours in label_map.items():
        label = None if ours is None else clean_label(str(ours))
        if label is not None and label not in labels:
            raise SentihopError(
                f"{OPTION} turns {theirs!r:.60} into {ours!r:.60}, which the {owner} does not "
                f"know. Choose from {', '.join(labels)}."
            )
        found[clean_label(str(theirs))] = label
    return found
