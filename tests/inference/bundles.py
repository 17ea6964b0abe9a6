"""Bundles trained on the sample, and the one of format 1 that is kept for good."""

from functools import cache
from pathlib import Path

from sentihop.inference.bundle import Bundle, Config, TokenizerSettings
from sentihop.records import Example
from sentihop.text.vector_store import install
from sentihop.training.run import train_run
from tests import sample_data

FORMAT_1 = Path(__file__).parent / "format1" / "bundle"
TEXT = "great food but the service was dreadful!"


@cache
def trained(variant):
    """The run as the pipeline makes it, and its bundle."""
    name = sample_data.dataset_name(variant)
    dataset = sample_data.dataset(name)
    run = train_run(dataset, sample_data.plan(variant))
    config = Config(
        dataset=name,
        variant=variant,
        task="aspect" if name == "sample" else "sentence",
        labels=dataset.labels,
        tokenizer=TokenizerSettings(language="en"),
        vectors=None if variant in ("majority", "cnn") else install("sample"),
        parser=None,
        temperature=run.temperature,
        seed=0,
        epoch=run.epoch,
    )
    return run, Bundle(config, run.model)


def saved(variant, folder):
    trained(variant)[1].save(folder / variant)
    return folder / variant


def held_out(variant):
    """The test split, as raw text."""
    rows = sample_data.tokens(sample_data.dataset_name(variant)).to_pylist()
    return [
        Example(r["text"], r["start"], r["end"], r["label"]) for r in rows if r["split"] == "test"
    ]
