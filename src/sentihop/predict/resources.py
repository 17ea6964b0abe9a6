"""What a bundle needs beside its weights: word vectors and a parser. An export holds both."""

import shutil
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pooch

from sentihop.core.errors import SentihopError
from sentihop.models.base.model import Weights
from sentihop.models.bundle.writing import Bundle
from sentihop.text import spacy_package
from sentihop.text.syntax import Parser
from sentihop.vectors.store import open_table
from sentihop.vectors.table import VectorTable, unknown_vector

PARSER = "parser"  # the folder in an export
PARSER_FILES = (
    *("config.cfg", "meta.json", "tokenizer", "tok2vec/cfg", "tok2vec/model"),
    *("parser/cfg", "parser/model", "parser/moves", "vocab/key2row", "vocab/lookups.bin"),
    *("vocab/strings.json", "vocab/vectors", "vocab/vectors.cfg"),
)
# spaCy calls the functions that these files name. So their hash is pinned here, not in the bundle,
# and nothing but the published parser is ever opened from one.
PARSER_SHA256 = "59aebcd90a375109a2a7e64193c2624583e322f2b9f0f1b0e640a0fa03d2f134"


class WordTable(NamedTuple):
    """A row for every word of the vectors. If folded, it is already multiplied by the weights."""

    table: VectorTable
    unknown: np.ndarray  # the row of all other words
    is_folded: bool = False

    def vectors_of(self, words: Sequence[str]) -> np.ndarray:
        return self.table.lookup(words, self.unknown)[0]

    def tensors(self) -> Weights:
        """The content of table.safetensors."""
        tensors = {"keys": self.table.keys, "rows": self.table.rows, "unknown": self.unknown}
        tensors["folded" if self.is_folded else "vectors"] = self.table.vectors
        return {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}


def open_words(bundle: Bundle, folder: Path) -> WordTable | None:
    if tensors := bundle.table:
        is_folded = "folded" in tensors
        vectors = tensors["folded" if is_folded else "vectors"]
        table = VectorTable(tensors["keys"], tensors["rows"], vectors)
        return WordTable(table, tensors["unknown"], is_folded)
    if (receipt := bundle.config.vectors) is None:
        return None
    # A relative path to the vectors starts from the project, which is usually above the bundle.
    roots = (root for root in folder.resolve().parents if (root / receipt.source).is_file())
    table = open_table(receipt, next(roots, Path()))
    return WordTable(table, unknown_vector(table.dimension))


def parser_folder(bundle: Bundle, folder: Path) -> Path:
    """An export holds its parser. Other bundles use the machine's en_core_web_lg."""
    if not bundle.table:
        return spacy_package.package_folder()
    if parser_hash(folder / PARSER) != PARSER_SHA256:
        raise SentihopError(
            f"{folder / PARSER} is missing or damaged: it is not the parser of "
            f"{spacy_package.FOLDER}. Copy the bundle again, or export it again."
        )
    return folder / PARSER


def open_parser(bundle: Bundle, folder: Path) -> Parser | None:
    if (receipt := bundle.config.parser) is None:
        return None
    parser = Parser(source := parser_folder(bundle, folder))
    if parser.receipt.sha256 != receipt.sha256:
        raise SentihopError(
            f"The model was trained with the parser of {receipt.name}, and the one in {source} "
            "differs. Reinstall that package, or train the model again."
        )
    return parser


def copy_parser(source: Path, target: Path) -> None:
    if parser_hash(source) != PARSER_SHA256:
        raise SentihopError(
            f"{source} differs from the published {spacy_package.FOLDER}, so its parser cannot be "
            "exported. Delete or reinstall it, and run again."
        )
    for name in (*PARSER_FILES, *(licence.name for licence in source.glob("LICENSE*"))):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)


def parser_hash(folder: Path) -> str | None:
    if not all((folder / name).is_file() for name in PARSER_FILES):
        return None
    hashes = (pooch.file_hash(str(folder / name)) for name in PARSER_FILES)
    return sha256("".join(hashes).encode()).hexdigest()
