"""What a dataset's labels mean to `general`, which knows three."""

from collections.abc import Iterable

from sentihop.core.errors import SentihopError
from sentihop.core.records import CONFLICT
from sentihop.models.general import LABELS
from sentihop.scoring.label_map import LabelMap, labels_by_spelling

# Numbers are not guessed: 1 is praise beside 0, and a complaint beside 5.
USUAL_NAMES = {
    "negative": ("neg", "bad", "-", "complaint", "negativ", "négatif", "negativo"),
    "neutral": ("neu", "neut", "neutre", "neutro"),
    "positive": ("pos", "good", "+", "praise", "positiv", "positif", "positivo"),
}


def meanings(labels: Iterable[str], label_map: LabelMap, owner: str, how: str) -> dict[str, str]:
    """`general`'s label for each of these. One that is mapped to none counts as a conflict.

    An error calls the labels `owner`'s, and ends with `how` a map is given.
    """
    usual = {name: label for label, names in USUAL_NAMES.items() for name in names}
    known: LabelMap = {CONFLICT: None, **usual, **labels_by_spelling(LABELS, label_map)}
    given = sorted(set(labels))
    if unknown := ", ".join(repr(label) for label in given if label not in known):
        raise SentihopError(
            f"{owner} has labels that `general` does not know: {unknown:.200}. Say whether each is "
            f"negative, neutral or positive, {how}."
        )
    return {label: known[label] or CONFLICT for label in given}
