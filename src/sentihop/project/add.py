"""Registering a user's file as a dataset, once it is known that it can be trained on."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from sentihop.core.errors import SentihopError
from sentihop.core.parameters import read_params
from sentihop.core.paths import OPTIONAL_PARAMS, PARAMS
from sentihop.core.records import CONFLICT, SPLITS
from sentihop.corpus.options import ReadOptions, SplitSettings
from sentihop.corpus.read import Corpus, read_training_file, stream_rows
from sentihop.corpus.split import drop_conflict, split
from sentihop.formats import terms
from sentihop.models.base.family import Task, all_variants
from sentihop.project.adapt_switch import adapt_changes
from sentihop.project.own_paths import add_remote, dependency_name, kept_path
from sentihop.project.params import NAME_PATTERN, TASKS, Params
from sentihop.project.params_file import set_params
from sentihop.project.planning import variants_for
from sentihop.project.root import include_project_families
from sentihop.project.validation import check_params
from sentihop.scoring import papers
from sentihop.text import spacy_package
from sentihop.text.spacy_import import import_spacy_without_torch
from sentihop.text.tokenizer import Tokenizer
from sentihop.vectors import store

SPLIT = SplitSettings(validation=0.2, test=0.2, seed=0)
ENGLISH_VECTORS = (spacy_package.NAME, store.SAMPLE)
Corpora = dict[str, Corpus]  # by split


@dataclass(frozen=True)
class OwnDataset:
    """What a user says about a dataset. Paths start from the current folder."""

    name: str
    train: Path
    test: Path | None = None
    language: str = "en"
    vectors: str | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    adapt: bool = False  # also adapt `general` to it
    label_map: dict[str, str] = field(default_factory=dict)  # what its labels mean to `general`

    @property
    def files(self) -> dict[str, Path]:
        return {"train": self.train} | ({"test": self.test} if self.test else {})

    def task_of(self, file: Path) -> Task:
        with stream_rows(file, self.reading) as rows:
            return "aspect" if rows.has_aspects else "sentence"


def add_dataset(root: Path, dataset: OwnDataset) -> str:
    """Register the dataset in params.yaml, and describe it. A refusal changes nothing."""
    values = read_params(root / PARAMS)
    include_project_families()
    params = check_params(values, PARAMS, is_complete=False)
    _check_name(dataset.name, params)
    names = {
        role: dependency_name(file, root, params.report_dir) for role, file in dataset.files.items()
    }
    task = dataset.task_of(dataset.train)
    corpora = _read(dataset, task)
    examples = _rehearse_split(dataset, corpora)
    _check_variants(dataset, task, values)
    _check_language(dataset, params)
    adapting = dataset.adapt and adapt_changes(
        root, dataset.name, dataset.train, corpora.values(), dataset.label_map
    )
    changes: dict[str, Any] = {
        TASKS[task]: [*values[TASKS[task]], dataset.name],
        f"datasets.{dataset.name}": {
            "language": dataset.language,
            "vectors": _vectors(dataset.vectors, root, params),
            "reading": dataset.reading.model_dump(exclude_defaults=True),
            "split": SPLIT.model_dump(),
        },
        f"own.{dataset.name}": names | {"test": names.get("test", names["train"])},
    }
    add_remote(root)
    set_params(root / PARAMS, changes)
    if adapting:
        set_params(root / OPTIONAL_PARAMS, adapting)
    return _describe(dataset, task, corpora, examples)


def _check_name(name: str, params: Params) -> None:
    if not re.fullmatch(NAME_PATTERN, name):
        raise SentihopError(
            f"{name!r} cannot name a dataset. Use up to 40 lower-case letters, digits and "
            "underscores, starting with a letter, such as hotel_reviews."
        )
    if name in papers.DATASETS or name in params.published:
        raise SentihopError(f"{name} is the name of a published dataset. Choose another name.")
    if name in params.own or name in params.datasets:
        raise SentihopError(
            f"{PARAMS} already has a dataset {name}. Choose another name, or remove it from `own`, "
            "`datasets` and its task's list. After editing its file, just run `dvc repro`."
        )


def _read(dataset: OwnDataset, task: Task) -> Corpora:
    if dataset.test and dataset.test.samefile(dataset.train):
        raise SentihopError(
            f"{dataset.test} is the training file. Without --test, a part of it is held out."
        )
    if dataset.test and (other := dataset.task_of(dataset.test)) != task:
        raise SentihopError(
            f"{dataset.train} is for the {task} task, but {dataset.test} for the "
            f"{other} task. Give both an aspect column, or neither."
        )
    return dict(
        read_training_file(file, str(file), role, task == "aspect", dataset.reading)
        for role, file in dataset.files.items()
    )


def _rehearse_split(dataset: OwnDataset, corpora: Corpora) -> pd.DataFrame:
    """Do as the pipeline will, so that its errors come now."""
    examples = [
        (role, e.text, e.label) for role, corpus in corpora.items() for e in corpus.examples
    ]
    texts = [(role, text) for role in corpora for text in corpora[role].sentences]
    kept, _ = drop_conflict(pd.DataFrame(examples, columns=["split", "text", "label"]))
    if dataset.test and "test" not in set(kept["split"]):
        raise SentihopError(
            f"{dataset.test} leaves no test example: all have the label {CONFLICT}. Add others."
        )
    try:
        return split(kept, pd.DataFrame(texts, columns=["split", "text"]), SPLIT)[0]
    except SentihopError as error:
        raise SentihopError(f"{dataset.train} cannot be split. {error}") from None


def _check_variants(dataset: OwnDataset, task: Task, values: dict[str, Any]) -> None:
    if not variants_for(values, task):
        fitting = [name for name, family in all_variants().items() if task in family.tasks]
        raise SentihopError(
            f"{dataset.train} is for the {task} task, and no variant for that is "
            f"switched on. Choose one of {', '.join(fitting)}."
        )


def _check_language(dataset: OwnDataset, params: Params) -> None:
    if dataset.language == "en":
        return
    import_spacy_without_torch()
    Tokenizer(dataset.language)
    if dataset.vectors is None and not dataset.adapt and params.vectors in ENGLISH_VECTORS:
        raise SentihopError(
            f"The project's word vectors are English. Give vectors for {dataset.language!r} with "
            "--vectors, as a GloVe or fastText text file."
        )


def _vectors(source: str | None, root: Path, params: Params) -> str | None:
    """The value for params.yaml. A file is read now, and then waits in the cache."""
    if source is None or source in ENGLISH_VECTORS or re.match("https?://", source):
        return source
    path = kept_path(Path(source).expanduser(), root, params.report_dir).as_posix()
    import_spacy_without_torch()
    store.install(source)
    return f"./{path}" if path in ENGLISH_VECTORS else path


def _describe(dataset: OwnDataset, task: Task, corpora: Corpora, examples: pd.DataFrame) -> str:
    sizes, labels = Counter(examples["split"]), Counter(examples["label"])
    lines = [
        f"Added {dataset.name}, for the {task} task.",
        "  Examples  " + ", ".join(f"{sizes[name]} {name}" for name in SPLITS),
        "  Labels    " + ", ".join(f"{label} ({labels[label]})" for label in sorted(labels)),
    ]
    for role, corpus in corpora.items():
        file, skipped = dataset.files[role], dict(corpus.skipped)
        if worded := [opinion for opinion in corpus.opinions if opinion.words]:
            unnamed = sum(opinion.aspect is None for opinion in worded)
            lines.append(
                f"  Opinions  {len(worded)} with their words in {file}. "
                f"Only general learns from the {unnamed} that name no aspect."
            )
            if len(skipped.get(terms.NULL_TARGET, ())) == unnamed:
                skipped.pop(terms.NULL_TARGET, None)
        for verb, lines_of in (("Skipped ", skipped), ("Repaired", corpus.repaired)):
            lines += [
                f"  {verb}  {len(numbers)} in {file}, first on {corpus.unit} {numbers[0]}: {reason}"
                for reason, numbers in lines_of.items()
            ]
        if conflicts := sum(example.label == CONFLICT for example in corpus.examples):
            lines.append(f"  Dropped   {conflicts} in {file}: the label is {CONFLICT}")
    return "\n".join(lines)
