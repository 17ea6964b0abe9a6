"""The extractor that belongs to a model, so that `--model` is all that a user names."""

from dataclasses import replace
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
    return scorer.config.task == "aspect" and family_of(scorer.config.variant).finds_aspects


def open_tagger(scorer: Scorer) -> Tagger:
    """What finds the aspects for the bundle of a family."""
    if is_own_extractor(scorer):
        return partial(family_of(scorer.config.variant).code.tag, scorer.bundle.model, lookup=None)
    extractor, folder = _extractor_of(scorer)
    is_shared = not extractor.table and _can_share_table(scorer, extractor)  # as in an export
    words = open_words(scorer.bundle, scorer.folder) if is_shared else open_words(extractor, folder)
    assert words is not None
    return partial(family_of(EXTRACTOR).code.tag, extractor.model, lookup=words.vectors_of)


def exported_extractor(scorer: Scorer) -> Bundle:
    """It holds the word vectors, unless the exported model holds the same."""
    extractor, folder = _extractor_of(scorer)
    words = None if _can_share_table(scorer, extractor) else open_words(extractor, folder)
    return replace(extractor, table=words.tensors()) if words else extractor


def _extractor_of(scorer: Scorer) -> tuple[Bundle, Path]:
    """The extractor inside the bundle, or else the one beside it, with its folder."""
    config = scorer.config
    if config.task != "aspect":
        raise SentihopError(
            f"{scorer.folder} judges whole texts, and cannot find aspects. Use `sentihop predict`, "
            "or a model of the aspect task, such as models/restaurant/compact."
        )
    for folder in (scorer.folder / EXTRACTOR, scorer.folder.resolve().parent / EXTRACTOR):
        if (folder / CONFIG).is_file():
            found = load_bundle(folder)
            made_for = (found.config.variant, found.config.dataset, found.config.tokenizer)
            if made_for == (EXTRACTOR, config.dataset, config.tokenizer):
                return found, folder
    raise SentihopError(
        f"{scorer.folder} has no extractor, and none for {config.dataset} stands beside it. Use it "
        f"in models/{config.dataset} after `dvc repro`, or take a copy from there with "
        "`sentihop export --extractor`."
    )


def _can_share_table(scorer: Scorer, extractor: Bundle) -> bool:
    """A model that folds its vectors has no whole table in an export."""
    is_whole = not family_of(scorer.config.variant).folds_vectors(scorer.bundle.model.settings)
    return is_whole and scorer.config.vectors == extractor.config.vectors
