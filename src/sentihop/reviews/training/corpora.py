"""The published corpora of opinions in many domains, with their credits and terms."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sentihop.core.records import SPLITS, Opinion
from sentihop.corpus.locations import published_files
from sentihop.corpus.read import read_corpus
from sentihop.text.cleaning import text_key

Row = dict[str, Any]  # of records.OPINIONS


class OpinionCorpus(NamedTuple):
    title: str
    domain: str
    files: Mapping[str, tuple[str, ...]]  # split -> names in manifest.tsv
    credit: str
    terms: str
    may_ship: bool = True  # its terms allow weights that learned from it to be given away
    language: str = "en"
    style: str = ""  # the name of its way to mark spans, if that is not DMASTE's
    marks_aspects: bool = True  # if not, its aspects are not those that an opinion judges
    borrowed: tuple[str, ...] = ()  # files whose texts it repeats, though their terms differ


def _files(folder: str, *splits: str) -> dict[str, tuple[str, ...]]:
    return {s: (f"{folder}/{'dev' if s == 'validation' else s}.txt",) for s in splits or SPLITS}


def _dmaste(name: str, domain: str, *splits: str) -> OpinionCorpus:
    files = _files(f"dmaste/{name}", *splits)
    return OpinionCorpus(f"DMASTE {name}", domain, files, "Xu et al. 2023", "MIT")


def _roast(name: str, domain: str) -> OpinionCorpus:
    files, credit = _files(f"roast/{name}"), "Chebolu et al. 2024"
    return OpinionCorpus(f"ROAST {name}", domain, files, credit, "Apache-2.0", style="roast")


def _semeval(title: str, domain: str, name: str, credit: str) -> OpinionCorpus:
    return OpinionCorpus(title, domain, {"test": (name,)}, credit, "research only", False)


_TSA_MD = {"train": ("tsa_md/train.json", "tsa_md/dev.json")}  # its authors advise against testing
_HELLWIG, _PONTIKI, _XU = "Hellwig et al.", "Pontiki et al. 2014", "Xu et al. 2020"
_EATING = "restaurants"
CORPORA = {
    **{name: _dmaste(name, name) for name in ("beauty", "electronics", "fashion", "home")},
    "book": _dmaste("book", "books", "validation", "test"),
    "grocery": _dmaste("grocery", "groceries", "validation", "test"),
    "flightabsa": OpinionCorpus("FlightABSA", "flights", _files("flightabsa"), _HELLWIG, "MIT"),
    "tsa_md": OpinionCorpus("TSA-MD", "mixed", _TSA_MD, "Toledo-Ronen et al. 2022", "Apache-2.0"),
    **{name: _roast(name, name) for name in ("hotels", "phones", "courses")},
    "food": _roast("food", "groceries"),
    "mams": OpinionCorpus(
        "MAMS",
        _EATING,
        {"train": ("mams/train.xml",)},
        "Jiang et al. 2019",
        "Apache-2.0",
        marks_aspects=False,
        borrowed=(
            "semeval14/Restaurants_Train.xml",
            "other_formats/semeval16_restaurants_train.xml",
        ),
    ),
    "gerest": OpinionCorpus("GERest", _EATING, _files("gerest"), _HELLWIG, "MIT", language="de"),
    "phones_hindi": _roast("phones_hindi", "phones")._replace(
        title="ROAST phones in Hindi", language="hi"
    ),
    "aste_laptop": _semeval("ASTE-V2 laptop", "laptops", "aste_v2/14lap/test.txt", _XU),
    "aste_restaurant": _semeval("ASTE-V2 restaurant", _EATING, "aste_v2/14res/test.txt", _XU),
    "laptop": _semeval(
        "SemEval 2014 laptop", "laptops", "semeval14/Laptops_Test_Gold.xml", _PONTIKI
    ),
    "restaurant": _semeval(
        "SemEval 2014 restaurant", _EATING, "semeval14/Restaurants_Test_Gold.xml", _PONTIKI
    ),
    "semeval16": _semeval(
        "SemEval 2016 restaurant",
        _EATING,
        "other_formats/EN_REST_SB1_TEST.xml.gold",
        "Pontiki et al. 2016",
    ),
}

# The spaces that cutting into words has added: "do n't", "can 't", "good ,", "( or", "set -up".
_ADDED_SPACE = re.compile(r" (?=n't\b|'(?:t|s|m|d|ll|re|ve)\b|-\w|[.,!?;:)%](?!\w))|(?<=[($]) ")
_OFFSETS = ("start", "end", "opinion_start", "opinion_end")


def read_corpora(root: Path) -> dict[str, list[Row]]:
    """The rows of each corpus. A text that several splits have, of any corpora, stays only in the
    last of them, so nothing that scores or chooses a model has trained it."""

    def read(names: Sequence[str], split: str) -> list[Row]:
        files = published_files(dict(zip(names, names, strict=True)), root).values()
        return [row for path in files for row in opinion_rows(path, split)]

    rows: dict[str, list[Row]] = {name: [] for name in CORPORA}
    taken = set[str]()
    borrowed = {
        name: {text_key(row["text"]) for row in read(corpus.borrowed, "train")}
        for name, corpus in CORPORA.items()
    }
    for split in reversed(SPLITS):
        for name, corpus in CORPORA.items():
            barred = taken | borrowed[name]
            given = read(corpus.files.get(split, ()), split)
            distinct = {tuple(row.values()): row for row in given}.values()
            rows[name] += [row for row in distinct if text_key(row["text"]) not in barred]
        taken = {text_key(row["text"]) for of_corpus in rows.values() for row in of_corpus}
    return rows


def opinion_rows(path: Path, split: str) -> Iterator[Row]:
    """A text without opinions has one row, without a label."""
    corpus = read_corpus(path)
    opinions = [opinion for opinion in corpus.opinions if not opinion.whole_text]
    judged = {opinion.text for opinion in opinions}
    for opinion in (*opinions, *(Opinion(text) for text in corpus.sentences if text not in judged)):
        is_cut = corpus.format == "triplets"
        yield {"split": split, **(as_typed(opinion) if is_cut else opinion)._asdict()}


def as_typed(opinion: Opinion) -> Opinion:
    """With ordinary punctuation, as the reviews of users have it."""
    spaces = [match.start() for match in _ADDED_SPACE.finditer(opinion.text)]
    text = _ADDED_SPACE.sub("", opinion.text)
    return moved(opinion, text, lambda at: at - sum(space < at for space in spaces))


def moved(opinion: Opinion, text: str, place: Callable[[int], int]) -> Opinion:
    """The opinion in another text. `place` gives each of its offsets there."""
    offsets: dict[str, Any] = {
        key: place(at) for key in _OFFSETS if (at := getattr(opinion, key)) is not None
    }
    return opinion._replace(text=text, **offsets)
