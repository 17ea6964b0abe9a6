"""Bundles trained on the sample, and the one of format 1 that is kept for good."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from sentihop.core.records import Example
from sentihop.core.spans import TAGS
from sentihop.core.threads import one_thread
from sentihop.models.base.model import Split
from sentihop.models.bundle.writing import Bundle, Config, TokenizerSettings
from sentihop.training.extraction import by_split, sentences_of, train_extractors
from sentihop.training.run import train_run
from sentihop.vectors.store import install, open_table
from sentihop.vectors.table import build_vocabulary
from tests import sample_data

FORMAT_1 = Path(__file__).parent / "format1" / "bundle"
TEXT = "great food but the service was dreadful!"
# Tests read what these have learned. The others only have to be saved, opened and asked.
LEARN_FROM_ALL = ("memnet", "svm")


@cache
def trained(variant, **changes):
    """The run as the pipeline makes it, and its bundle."""
    name = sample_data.dataset_name(variant)
    dataset, plan = sample_data.dataset(name), sample_data.plan(variant, **changes)
    step = 1 if variant in LEARN_FROM_ALL else 6
    inputs, targets = dataset.splits["train"]
    rows = np.arange(0, len(targets), step)
    dataset = replace(
        dataset,
        splits=dataset.splits | {"train": Split(inputs.take(rows), targets[rows])},
        sentences=sentences_of(by_split(sample_data.annotations())["train"])[::step],
    )
    _ = plan.family.code  # the limit reaches only what is imported
    with one_thread():
        run = train_run(dataset, plan)
    config = Config(
        dataset=name,
        variant=variant,
        task="aspect" if name == "sample" else "sentence",
        labels=dataset.labels,
        tokenizer=TokenizerSettings(language="en"),
        vectors=None if variant in ("majority", "cnn", "encoder") else install("sample"),
        parser=None,
        temperature=run.temperature,
        seed=0,
        epoch=run.epoch,
    )
    return run, Bundle(config, run.model)


@cache
def extractor():
    """Trained long enough to find most of the sample's aspects."""
    texts, table = sample_data.annotations(), open_table(install("sample"))
    plans = [sample_data.plan("extractor", epochs=20)]
    (run,) = train_extractors(by_split(texts), build_vocabulary(texts, table), plans, "test")
    changes = {"variant": "extractor", "task": "extraction", "labels": TAGS}
    return run, Bundle(trained("memnet")[1].config.model_copy(update=changes), run.model)


def saved(variant, folder, **changes):
    _, bundle = extractor() if variant == "extractor" else trained(variant, **changes)
    bundle.save(folder / variant)
    return folder / variant


def held_out(variant):
    """The test split, as raw text."""
    rows = sample_data.tokens(sample_data.dataset_name(variant)).to_pylist()
    return [
        Example(r["text"], r["start"], r["end"], r["label"]) for r in rows if r["split"] == "test"
    ]
