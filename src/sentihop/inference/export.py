"""A copy of a bundle that holds all it needs, for a machine without the vectors or the parser."""

import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sentihop.errors import SentihopError
from sentihop.inference.bundle import Bundle
from sentihop.inference.extractors import can_share_table, extractor_of, is_own_extractor
from sentihop.inference.resources import (
    PARSER,
    PARSER_FILES,
    WordTable,
    is_published_parser,
    open_words,
)
from sentihop.inference.scorer import Scorer
from sentihop.models.registry import EXTRACTOR, variant_named
from sentihop.text import spacy_package


def export(scorer: Scorer, target: Path, with_extractor: bool = False) -> None:
    """The folder appears only when it is complete, and never in place of anything."""
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise SentihopError(f"{target} exists already. Delete it, or name a new folder.")
        place = target.resolve()
        place.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".draft-", dir=place.parent) as drafts:
            draft = Path(drafts, "bundle")
            _with_own_table(scorer).save(draft)
            if scorer.parser_folder:
                _copy_parser(scorer.parser_folder, draft / PARSER)
            wanted = with_extractor or (scorer.folder / EXTRACTOR).is_dir()
            if wanted and not is_own_extractor(scorer):
                _extractor_with_table(scorer).save(draft / EXTRACTOR)
            draft.rename(place)
    except OSError as error:
        raise SentihopError(
            f"{target} cannot be written: {error.strerror}. Name another folder."
        ) from None


def _with_own_table(scorer: Scorer) -> Bundle:
    """Where a model only ever multiplies the vectors by one matrix, the product is enough."""
    bundle, words, model = scorer.bundle, scorer.words, scorer.bundle.model
    if bundle.table or words is None:
        return bundle
    family, vectors = variant_named(bundle.config.variant).family, words.table.vectors
    if family == "memnet" and not model.settings.is_gated:
        table = replace(words.table, vectors=scorer.family.fold(model, vectors))
        words = WordTable(table, scorer.family.fold(model, words.unknown), is_folded=True)
    elif family == "svm":
        directions = model.weights["directions"]
        table = replace(words.table, vectors=vectors @ directions)
        words = WordTable(table, words.unknown @ directions)
        identity = np.eye(directions.shape[1], dtype=directions.dtype)
        model = replace(model, weights=model.weights | {"directions": identity})
    return replace(bundle, model=model, table=words.tensors())


def _extractor_with_table(scorer: Scorer) -> Bundle:
    extractor, folder = extractor_of(scorer)
    words = None if can_share_table(scorer, extractor) else open_words(extractor, folder)
    return replace(extractor, table=words.tensors()) if words else extractor


def _copy_parser(source: Path, target: Path) -> None:
    if not is_published_parser(source):
        raise SentihopError(
            f"{source} differs from the published {spacy_package.FOLDER}, so its parser cannot be "
            "exported. Delete or reinstall it, and run again."
        )
    for name in PARSER_FILES:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)
    for licence in source.glob("LICENSE*"):
        shutil.copyfile(licence, target / licence.name)
