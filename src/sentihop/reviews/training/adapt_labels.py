"""What a dataset's labels mean to `general`, which knows three."""

from collections.abc import Iterable

from sentihop.core.errors import SentihopError
from sentihop.core.records import CONFLICT
from sentihop.reviews.model import LABELS
from sentihop.scoring.label_map import LabelMap, labels_by_spelling


def meanings(labels: Iterable[str], label_map: LabelMap, owner: str, how: str) -> dict[str, str]:
    """`general`'s label for each of these. One that is mapped to none counts as a conflict.

    An error calls the labels `owner`'s, and ends with `how` a map is given.
    """
    known: LabelMap = {CONFLICT: None, **labels_by_spelling(LABELS, label_map)}
    given = sorted(set(labels))
    if unknown := ", ".join(repr(label) for label in given if label not in known):
        raise SentihopError(
            f"{owner} has labels that `general` does not know: {unknown:.200}. Say whether each is "
            f"negative, neutral or positive, {how}."
        )
    return {label: known[label] or CONFLICT for label in given}
