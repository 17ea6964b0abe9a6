"""Vector tables in the user's cache, and the receipts that name them.

A table is too big for DVC's cache, so stages and bundles keep only its receipt. Whatever needs the
table opens it by the receipt's hash, and installs it again from its source if it is gone.
"""

from hashlib import sha256
from pathlib import Path
from urllib.parse import urlparse

import numpy as np
import pooch

from sentihop.core.downloads import Pinned, cached_folder, fetch
from sentihop.core.errors import SentihopError
from sentihop.core.paths import cache_folder
from sentihop.core.settings import Receipt
from sentihop.text import spacy_package
from sentihop.vectors.glove import convert_glove
from sentihop.vectors.table import VectorTable

SAMPLE = "sample"
SAMPLE_FILE = Path(__file__).parent.parent / "sample" / "vectors.zip"


def install(source: str, root: Path = Path()) -> Receipt:
    """Put the table in the cache, unless it is there. A relative path starts from `root`."""
    if source == spacy_package.NAME:
        name, digest = f"{spacy_package.FOLDER} (GloVe 840B)", spacy_package.VECTORS_SHA256
        table = _open(cached_folder(_folder(digest), _convert_package))
    else:
        path = _file(source, root)
        name = "the sample's part of GloVe 840B" if source == SAMPLE else path.name
        digest = pooch.file_hash(str(path))
        table = _open(cached_folder(_folder(digest), lambda folder: convert_glove(path, folder)))
    return Receipt(
        name=name, sha256=digest, words=len(table.keys), dimension=table.dimension, source=source
    )


def open_table(receipt: Receipt, root: Path = Path()) -> VectorTable:
    if not _folder(receipt.sha256).is_dir():
        remedy = "`sentihop export`, run where the vectors are, makes a model that needs none."
        try:
            found = install(receipt.source, root)
        except SentihopError as error:
            raise SentihopError(
                f"The word vectors {receipt.name} are not in {cache_folder()}. {error} {remedy}"
            ) from None
        if found.sha256 != receipt.sha256:
            raise SentihopError(
                f"{receipt.source} has changed: its sha256 was {receipt.sha256}. Restore it, "
                "or train on the new vectors with `dvc repro`."
            )
    return _open(_folder(receipt.sha256))


def _file(source: str, root: Path) -> Path:
    if path := users_file(source, root):
        return path
    if source == SAMPLE:
        return SAMPLE_FILE
    name = f"{sha256(source.encode()).hexdigest()[:12]}/{Path(urlparse(source).path).name}"
    return fetch(Pinned(name, None, [source]))


def users_file(source: str, root: Path) -> Path | None:
    """The user's file of vectors, or None if `source` is a known name or a URL."""
    if source in (SAMPLE, spacy_package.NAME) or urlparse(source).scheme in ("http", "https"):
        return None
    path = root / Path(source).expanduser()
    if not path.is_file():
        raise SentihopError(
            f"{path} does not exist. `vectors` should be {spacy_package.NAME}, or the path or "
            "URL of a GloVe text or zip file."
        )
    return path


def _folder(digest: str) -> Path:
    return cache_folder() / "vectors" / digest


def _open(folder: Path) -> VectorTable:
    try:
        return VectorTable.open(folder)
    except (OSError, ValueError, EOFError):
        raise SentihopError(f"{folder} is damaged. Delete it, and run again.") from None


def _convert_package(folder: Path) -> None:
    import srsly

    package = spacy_package.package_folder()
    vectors = np.load(spacy_package.verified_vectors(package), mmap_mode="r")
    row_of = srsly.read_msgpack(package / "vocab" / "key2row")
    keys, rows = np.array(list(row_of), np.uint64), np.array(list(row_of.values()))
    VectorTable.from_keys(keys, rows, vectors).save(folder)
