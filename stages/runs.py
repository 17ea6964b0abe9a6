"""What the stages that train have in common: their dataset, plans, bundle and table of runs."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from sentihop.inference.bundle import Bundle, Config, ParserReceipt, TokenizerSettings
from sentihop.models.registry import variant_settings
from sentihop.records import RUNS
from sentihop.text.syntax import Parser
from sentihop.text.vector_store import Receipt
from sentihop.training.dataset import Dataset
from sentihop.training.run import Plan, Run
from stages.files import PARAMS, read_json, read_table, write_table

Params = dict[str, Any]


def load_dataset(name: str, parser: Parser | None = None) -> Dataset:
    tokens, vocabulary = (read_table(f"data/{kind}/{name}.parquet") for kind in ("tokens", "vocab"))
    return Dataset.from_tables(tokens, vocabulary, parser)


def plans(params: Params, variant: str, seeds: int, **changes: Any) -> list[Plan]:
    settings = variant_settings(variant, params, PARAMS, **changes)
    return [Plan(variant, settings, seed, params["device"]) for seed in range(seeds)]


def bundle(
    params: Params, name: str, dataset: Dataset, run: Run, parser: Parser | None = None
) -> Bundle:
    assert run.model is not None
    variant, settings = run.plan.variant, run.plan.settings
    has_own = getattr(settings, "learned_embeddings", None) or getattr(settings, "pretrained", None)
    reads_vectors = variant != "majority" and not has_own
    config = Config(
        dataset=name,
        variant=variant,
        task="aspect" if dataset.splits["train"].inputs.sequences.aspect_end.any() else "sentence",
        labels=dataset.labels,
        tokenizer=TokenizerSettings(language=params["datasets"][name]["language"]),
        vectors=Receipt(**read_json(f"data/vectors/{name}.json")) if reads_vectors else None,
        parser=ParserReceipt(name=parser.name, sha256=parser.sha256) if parser else None,
        temperature=run.temperature,
        seed=run.plan.seed,
        epoch=run.epoch,
    )
    return Bundle(config, run.model)


def write_runs(
    study: str, dataset: str, variant: str, rows: Sequence[dict[str, Any]], folder: str = "results"
) -> None:
    table = pa.Table.from_pylist([{"study": study, "dataset": dataset, **r} for r in rows], RUNS)
    write_table(f"{folder}/{study}/{dataset}/{variant}.parquet", table)
