"""Reading a GloVe text or zip file as a stream, so that the 5 GB of GloVe 42B fit any machine."""

import re
import zipfile
import zlib
from array import array
from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from sentihop.core.errors import SentihopError
from sentihop.core.progress import progress
from sentihop.vectors.table import VectorTable, word_keys

REMEDY = "Each line should be a word and its numbers, separated by spaces."
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)


def convert_glove(path: Path, folder: Path) -> None:
    """Save the file as a table under lower-cased words.

    A word's own lower-case line wins; failing that, the first line of any casing, which in
    GloVe's order is the commonest.
    """
    keys, is_cased = array("Q"), array("B")
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=folder) as numbers:
        for word, vector in progress(_entries(path), path.name, "words"):
            keys.extend(word_keys([word.lower()]).tolist())
            is_cased.append(word != word.lower())
            numbers.write(vector.tobytes())
        if not keys:
            raise SentihopError(f"{path} holds no vectors. {REMEDY}")
        numbers.flush()
        vectors = np.memmap(numbers, np.float32, "r").reshape(len(keys), -1)
        rows = np.argsort(np.asarray(is_cased), kind="stable")
        VectorTable.from_keys(np.asarray(keys, np.uint64)[rows], rows, vectors).save(folder)


def _entries(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    dimension = 0
    for number, line in enumerate(_lines(path), start=1):
        fields = line.rstrip(" \t\r\n").replace("\t", " ").split(" ")
        is_header = not dimension and len(fields) == 2 and all(map(str.isdigit, fields))
        if fields == [""] or is_header:  # word2vec and fastText begin with the table's size
            continue
        dimension = dimension or len(fields) - 1
        # A few of the words in GloVe 840B have spaces in them, but none ends in a number.
        word, numbers = fields[:-dimension], fields[-dimension:]
        is_too_long = any(word[:-1]) and NUMBER.fullmatch(word[-1])
        try:
            vector = np.array(numbers, dtype=np.float32)
            if not word or is_too_long or not np.isfinite(vector).all():
                raise ValueError
        except ValueError:
            raise SentihopError(
                f"{path}, line {number}: expected a word and {dimension or 'its'} numbers, "
                f"found {line[:40].strip()!r}. {REMEDY}"
            ) from None
        yield " ".join(word).strip(" "), vector


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open("rb") as file:
            stream: IO[bytes] = file
            if path.suffix.lower() == ".zip":
                archive = zipfile.ZipFile(file)
                names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
                names = [name for name in names if not name.endswith("/")]
                if len(names) != 1:
                    raise SentihopError(
                        f"{path} holds {len(names)} files ({', '.join(names[:5])}). "
                        "Unpack the one that you want, and give its path."
                    )
                stream = archive.open(names[0])
            # Only a line feed ends a line: some of GloVe's words hold other line separators.
            yield from TextIOWrapper(stream, encoding="utf-8-sig", newline="\n")
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise SentihopError(f"{path} is a damaged zip file ({error}). Get it again.") from None
    except UnicodeDecodeError:
        raise SentihopError(
            f"{path} is not UTF-8 text. Unpack it if it is compressed, else save it as UTF-8. "
            + REMEDY
        ) from None
