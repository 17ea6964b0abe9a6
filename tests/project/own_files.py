"""Small files of the kinds that users bring."""

import csv
import random
import subprocess
from itertools import product

from sentihop.corpus.locations import PACKAGE

STARS = {"1": "furchtbar", "2": "schwach", "3": "mittelmäßig", "4": "gut", "5": "großartig"}
THINGS = ["Essen", "Zimmer", "Personal", "Frühstück"]
ADVERBS = ["sehr", "wirklich", "ziemlich"]


def write_csv(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def write_german(path):
    """60 aspects with five labels, and a German name for the column of texts."""
    rows = [
        (f"Das {thing} war {adverb} {word}.", thing, stars)
        for thing, adverb, (stars, word) in product(THINGS, ADVERBS, STARS.items())
    ]
    return write_csv(path, ("Satz", "aspect", "label"), *rows)


def write_german_vectors(path):
    """In fastText's layout, with 8 dimensions."""
    words, draw = [*STARS.values(), *THINGS, *ADVERBS, "das", "war", "."], random.Random(0).gauss
    lines = [" ".join([word, *(f"{draw():.3f}" for _ in range(8))]) for word in words]
    path.write_text("\n".join([f"{len(words)} 8", *lines]), "utf-8")
    return path


def write_films(path, part=slice(0, 20)):
    """A part of the sample's sentences with each of its two labels."""
    rows = [
        (text, label)
        for label in ("pos", "neg")
        for text in (PACKAGE / f"sample/sentences.{label}").read_text("cp1252").splitlines()[part]
    ]
    return write_csv(path, ("review", "sentiment"), *rows)


def snapshot(folder):
    """Every name under the folder, with each file's bytes."""
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in paths}


def git(folder, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=folder, text=True).strip()
