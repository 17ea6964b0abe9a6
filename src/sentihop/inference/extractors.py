"""The extractor that belongs to a model, so that `--model` is all that a user names."""

from functools import partial
from pathlib import Path

from sentihop.errors import SentihopError
from sentihop.extraction.annotations import Tagger
from sentihop.inference.bundle import CONFIG, Bundle
from sentihop.inference.resources import open_words
from sentihop.inference.scorer import Scorer
from sentihop.models.registry import EXTRACTOR, family_of


def is_own_extractor(scorer: Scorer) -> bool:
    """The encoder has a second head for it."""
    return scorer.config.task == "aspect" and hasattr(scorer.family, "tag")


def open_tagger(scorer: Scorer) -> Tagger:
    if is_own_extractor(scorer):
        return partial(scorer.family.tag, scorer.bundle.model, lookup=None)
    extractor, folder = extractor_of(scorer)
    # In an export, the two may share one table.
    is_shared = not extractor.table and can_share_table(scorer, extractor)
    words = scorer.words if is_shared else open_words(extractor, folder)
    assert words is not None
    return partial(
        family_of(EXTRACTOR).tag,
        extractor.model,
        lookup=lambda wanted: words.table.lookup(wanted, words.unknown)[0],
    )


def extractor_of(scorer: Scorer) -> tuple[Bundle, Path]:
    """The bundle's own, or else its dataset's, which stands beside it. And its folder."""
    config = scorer.config
    if config.task != "aspect":
        raise SentihopError(
            f"{scorer.folder} judges whole texts, and cannot find aspects. Use `sentihop predict`, "
            "or a model of the aspect task, such as models/restaurant/compact."
        )
    for folder in (scorer.folder / EXTRACTOR, scorer.folder.resolve().parent / EXTRACTOR):
        if (folder / CONFIG).is_file():
            found = Bundle.load(folder)
            its = (found.config.variant, found.config.dataset, found.config.tokenizer)
            if its == (EXTRACTOR, config.dataset, config.tokenizer):
                return found, folder
    raise SentihopError(
        f"{scorer.folder} has no extractor, and none for {config.dataset} stands beside it. Use it "
        f"in models/{config.dataset} after `dvc repro`, or take a copy from there with "
        "`sentihop export --extractor`."
    )


def can_share_table(scorer: Scorer, extractor: Bundle) -> bool:
    """Only `compact` is sure to keep the vectors whole in an export."""
    return scorer.config.variant == "compact" and scorer.config.vectors == extractor.config.vectors
