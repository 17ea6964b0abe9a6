"""The extractor that belongs to a model, so that `--model` is all that a user names."""

from functools import partial
from pathlib import Path

from sentihop.core.errors import SentihopError
from sentihop.models.base.family import family_of
from sentihop.models.bundle.reading import load_bundle
from sentihop.models.bundle.writing import CONFIG, EXTRACTOR, Bundle
from sentihop.predict.resources import open_words
from sentihop.predict.scorer import Scorer
from sentihop.training.extraction import Tagger


def is_own_extractor(scorer: Scorer) -> bool:
    finds_aspects = scorer.config.task == "aspect" and scorer.family.finds_aspects
    return finds_aspects or scorer.finds_opinions


def open_tagger(scorer: Scorer) -> Tagger:
    if is_own_extractor(scorer):
        return partial(scorer.family.code.tag, scorer.bundle.model, lookup=None)
    extractor, folder = extractor_of(scorer)
    # In an export, the two may share one table.
    is_shared = not extractor.table and can_share_table(scorer, extractor)
    words = scorer.words if is_shared else open_words(extractor, folder)
    assert words is not None
    return partial(
        family_of(EXTRACTOR).code.tag,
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
            found = load_bundle(folder)
            its = (found.config.variant, found.config.dataset, found.config.tokenizer)
            if its == (EXTRACTOR, config.dataset, config.tokenizer):
                return found, folder
    raise SentihopError(
        f"{scorer.folder} has no extractor, and none for {config.dataset} stands beside it. Use it "
        f"in models/{config.dataset} after `dvc repro`, or take a copy from there with "
        "`sentihop export --extractor`."
    )


def can_share_table(scorer: Scorer, extractor: Bundle) -> bool:
    """A model that folds its vectors has no whole table in an export."""
    is_whole = not scorer.family.folds_vectors(scorer.bundle.model.settings)
    return is_whole and scorer.config.vectors == extractor.config.vectors
