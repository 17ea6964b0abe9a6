"""Made-up results in the shapes that the training stages write, with accuracies to order."""

import json
import zlib
from collections.abc import Callable
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from ruamel.yaml import YAML

from sentihop.models.registry import VARIANTS
from sentihop.records import FOUND, RUNS, TOKENS
from sentihop.scoring.results import Results
from stages.plan import headline_variants

LABELS = ["negative", "neutral", "positive"]
PHRASES = ["was fine", "was not fine", "is better than most", "is to die for", "works if it must"]
ASPECTS = ["soup", "wine list", "tiny blue corner table"]
EXAMPLE = "great food but the service was dreadful!"


def example(text, aspect, label, split="test", group=None):
    """A row of a tokens table, whose words are what spaces divide."""
    row = {"split": split, "text": text, "label": label, "group": group, "words": text.split()}
    if aspect is None:
        return row | {"start": None, "end": None, "aspect_start": 0, "aspect_end": 0}
    start = text.index(aspect)
    first = len(text[:start].split())
    span = {"start": start, "end": start + len(aspect)}
    return row | span | {"aspect_start": first, "aspect_end": first + len(aspect.split())}


def corpus(test=120, labels=LABELS, aspects=True, robustness=0):
    """Texts of two aspects each, or of none."""
    random, rows = Random(0), []
    for split, size in {
        "train": 30,
        "validation": 10,
        "test": test,
        "robustness": robustness,
    }.items():
        for number in range(size):
            if not aspects or number % 2 == 0:
                aspect = random.choice(ASPECTS)
                text = f"the {aspect} {random.choice(PHRASES)} at visit {len(rows)} says the host"
            term = ("host" if number % 2 else aspect) if aspects else None
            group = str(number // 3) if split == "robustness" else None
            rows.append(example(text, term, random.choice(labels), split, group))
    return rows


def run(examples, variant, accuracy, seed=0, study="headline", dataset="shop", **fields):
    """A run that gets about `accuracy` of the examples right. Some are hard for every run."""
    labels = sorted({row["label"] for row in examples})
    luck = np.random.default_rng(zlib.crc32(repr((variant, seed, study, fields)).encode()))

    def predict(split):
        truth = np.array([labels.index(row["label"]) for row in examples if row["split"] == split])
        hardness = np.random.default_rng(0).random(len(truth)) + luck.normal(0, 0.1, len(truth))
        wrong = hardness.argsort().argsort() >= (accuracy + luck.normal(0, 0.004)) * len(truth)
        return ((truth + wrong) % len(labels)).astype(int).tolist(), 1 - wrong.sum() / max(
            len(truth), 1
        )

    predictions, share = predict("test")
    headline = study == "headline"
    record = dict.fromkeys(RUNS.names) | {
        "study": study,
        "dataset": dataset,
        "variant": variant,
        "seed": seed,
        "labels": labels,
        "train_loss": [1.0, 0.6, 0.4],
        "validation_accuracy": [accuracy - 0.1, accuracy, accuracy - 0.02],
        "validation_loss": [1.0, 0.7, 0.8],
        "test_accuracy": [share - 0.1, share, share + 0.02],
        "test_loss": [1.1, 0.75, 0.9],
        "epoch": 2,
        "test_predictions": predictions,
        "test_confidence": [accuracy] * len(predictions),
        "test_confidence_raw": [0.99] * len(predictions),
        "robustness_predictions": predict("robustness")[0] if headline else [],
        "bundled": headline and seed == 0,
        "test_attention": [],
    }
    if record["bundled"] and fields.get("hops"):
        lengths = [len(row["words"]) for row in examples if row["split"] == "test"]
        weights = [luck.dirichlet(np.ones(length), fields["hops"]) for length in lengths]
        record["test_attention"] = [each.ravel().tolist() for each in weights]
    return record | fields


def results(examples, runs, language="en"):
    return Results("shop", language, pa.Table.from_pylist(examples, TOKENS).to_pandas(), runs)


def parameters(**changes):
    """The project's own params.yaml, with some top-level values replaced."""
    return YAML(typ="safe").load(Path(__file__).parents[2] / "params.yaml") | changes


def write_project(
    root: Path,
    params: dict,
    corpora: dict[str, list[dict]],
    accuracy: Callable[[str, int | None], float] = lambda variant, hops: 0.7,
    sample: bool = False,
) -> Path:
    """Write params.yaml and every input of the four stages that it names."""
    params = params | {"datasets": {name: {"language": "en"} for name in corpora}}
    studies = params["studies"]
    root.mkdir(exist_ok=True)
    YAML().dump(params, root / "params.yaml")

    def write(path, content):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, pa.Table):
            pq.write_table(content, root / path)
        else:
            (root / path).write_text(json.dumps(content))

    def train(study, name, variant, settings):
        seeds = params["seeds"]["headline" if study == "headline" else "sweep"]
        runs = [
            run(corpora[name], variant, accuracy(variant, s.get("hops")), seed, study, name, **s)
            for s in (settings if study == "headline" or params["sweeps"] else [])
            for seed in range(seeds)
        ]
        write(f"results/{study}/{name}/{variant}.parquet", pa.Table.from_pylist(runs, RUNS))

    own = {"memnet": {"hops": params["hops"]}, "cnn": {"batch_size": 64, "dropout": 0.5}}
    own["compact"] = {"extra_data": ["cafes", "bars"]}
    depths = [{"hops": hops} for hops in studies["hop_counts"]]
    speeds = []
    for name, examples in corpora.items():
        skipped = {"train": {"no label": 2}}
        write(f"data/tokens/{name}.parquet", pa.Table.from_pylist(examples, TOKENS))
        write(f"data/vectors/{name}.json", {"name": "tiny-vectors", "source": "/home/me/vectors"})
        write(f"data/notes/{name}.json", {"skipped": skipped, "repaired": {}, "sample": sample})
        write(f"data/notes/{name}.conflicts.json", {"train": 3, "test": 0})
        for variant in headline_variants(name, params):
            train("headline", name, variant, [own.get(VARIANTS[variant].family, {})])
            speeds.append({"dataset": name, "variant": variant, "per_second": 9 ** len(variant)})
        if name in params["aspect_datasets"]:
            expected, found = extraction(examples, params["seeds"]["headline"])
            write(f"results/extraction/{name}/expected.parquet", expected)
            write(f"results/extraction/{name}/found.parquet", found)
    write("data/speed.json", {"hardware": "a test machine", "rows": speeds})
    for name in studies["hops"]["datasets"]:
        train("hops", name, "memnet", depths)
    for name in studies["location"]["datasets"]:
        for variant in studies["location"]["variants"]:
            train("location", name, variant, depths)
    for name in studies["cnn_grid"]["datasets"]:
        train("cnn_grid", name, "cnn", studies["cnn_grid"]["settings"])
    for name in studies["attention"]["datasets"]:
        write(f"results/attention/{name}.json", _attention())
    for name in studies["timing"]["datasets"]:
        epochs = [("lstm", None, 3.0, 4.0), ("memnet", 1, 0.1, 1.0), ("memnet", 9, 0.5, 8.0)]
        keys = ("variant", "hops", "seconds", "seconds_plain")
        rows = [dict(zip(keys, epoch, strict=True)) for epoch in epochs]
        write(f"results/timing/{name}.json", {"hardware": "a test machine", "rows": rows})
    return root


def extraction(examples, seeds):
    """The marked aspects of each text, and runs that find just the first of its two."""
    marked = {}
    for row in examples:
        spans = marked.setdefault((row["split"], row["text"]), [])
        spans.append({"start": row["start"], "end": row["end"]})
    expected = [{"split": s, "text": text, "aspects": own} for (s, text), own in marked.items()]
    found = {
        split: [row["aspects"][:1] for row in expected if row["split"] == split]
        for split in ("validation", "test")
    }
    runs = [found | {"seed": seed} for seed in range(seeds)]
    return pa.Table.from_pylist(expected), pa.Table.from_pylist(runs, FOUND)


def run_stages(root: Path, *stages: str) -> Path:
    """Run stages in this process, and return the folder of reports."""
    with chdir(root):
        for stage in stages:
            import_module(f"stages.{stage}").main()
    return root / "reports"


def _attention():
    words = EXAMPLE.replace("!", " !").split()
    return [
        {
            "variant": variant,
            "text": EXAMPLE,
            "aspect": aspect,
            "expected": expected,
            "label": expected if variant == "memnet_loc2" else "negative",
            "tokens": [word for word in words if word != aspect],
            "attention": np.random.default_rng(0).dirichlet(np.ones(7), 5).tolist(),
        }
        for variant in ("memnet", "memnet_loc2")
        for aspect, expected in (("service", "negative"), ("food", "positive"))
    ]


def without_studies(**changes):
    """Parameters in which no study has a dataset."""
    studies = parameters()["studies"]
    for study in studies.values():
        if isinstance(study, dict):
            study["datasets"] = []
    return parameters(studies=studies, **changes)


def only(**families):
    """A value for `variants`: these families' lists, and the others empty."""
    return {family: families.get(family, []) for family in parameters()["variants"]}
