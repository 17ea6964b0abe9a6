"""A copy of a bundle that holds all it needs, for a machine without the vectors or the parser."""

import shutil
from dataclasses import replace
from pathlib import Path

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.models.bundle.writing import EXTRACTOR, Bundle
from sentihop.predict import resources
from sentihop.predict.extractors import can_share_table, extractor_of, is_own_extractor
from sentihop.predict.resources import WordTable, is_published_parser, open_words
from sentihop.predict.scorer import Scorer
from sentihop.text import spacy_package


def export(scorer: Scorer, target: Path, with_extractor: bool = False) -> None:
    """The folder appears only when it is complete, and never in place of anything."""
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise SentihopError(f"{target} exists already. Delete it, or name a new folder.")
        with draft_of(target.resolve()) as draft:
            _with_own_table(scorer).save(draft)
            if scorer.parser_folder:
                _copy_parser(scorer.parser_folder, draft / resources.PARSER)
            wanted = with_extractor or (scorer.folder / EXTRACTOR).is_dir()
            if wanted and not is_own_extractor(scorer):
                _extractor_with_table(scorer).save(draft / EXTRACTOR)
    except OSError as error:
        raise SentihopError(
            f"{target} cannot be written: {error.strerror}. Name another folder."
        ) from None


def _with_own_table(scorer: Scorer) -> Bundle:
    """Where a model only ever multiplies the vectors by one matrix, the product is enough."""
    bundle, words, model = scorer.bundle, scorer.words, scorer.bundle.model
    if bundle.table or words is None:
        return bundle
    if scorer.family.folds_vectors(model.settings):
        _, unknown = scorer.family.code.fold(model, words.unknown)
        model, vectors = scorer.family.code.fold(model, words.table.vectors)
        words = WordTable(replace(words.table, vectors=vectors), unknown, is_folded=True)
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
    for name in resources.PARSER_FILES:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)
    for licence in source.glob("LICENSE*"):
        shutil.copyfile(licence, target / licence.name)
