"""One HTML file that needs no network: the report, and a browser for the test examples."""

import base64
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

import numpy as np
import pandas as pd
from jinja2.utils import htmlsafe_json_dumps

from sentihop.core.records import RunRecord
from sentihop.display.templating import load_page
from sentihop.models.base.family import all_variants
from sentihop.report.markdown import PARSER, headings
from sentihop.scoring.results import Results, ScoredRun, bundled
from sentihop.scoring.slices import TITLES, find_slices

EXAMPLE_BYTES = 13_000_000  # for the examples of all datasets, so that the page is under 15 MB
RESERVED_IDS = ("report", "errors", "filters", "status", "examples", "data", "previous", "next")


def page(
    report: str, figures: Mapping[str, bytes], datasets: list[Results], budget: int = EXAMPLE_BYTES
) -> str:
    """`report` is the Markdown, and `figures` holds its SVG files by the paths that it gives."""
    browsable = [results for results in datasets if results.headline]
    packed = {}
    # The smallest come first, and leave what they do not need of their share to the others.
    by_size = sorted(browsable, key=lambda results: len(results.test) * len(results.headline))
    for done, results in enumerate(by_size):
        packed[results.name] = _dataset(results, budget // (len(by_size) - done))
        budget -= len(_json(packed[results.name]))
    return load_page("report", "explore.html.j2").render(
        report=_article(report, figures),
        data=_json([packed[results.name] for results in browsable]),
    )


def _article(report: str, figures: Mapping[str, bytes]) -> str:
    """The Markdown as HTML, with GitHub's anchors and with its figures built in."""
    tokens = PARSER.parse(report)
    for opening, _, anchor in headings(tokens):
        opening.attrSet("id", f"{anchor}-section" if anchor in RESERVED_IDS else anchor)
    for image in (child for t in tokens for child in t.children or [] if child.type == "image"):
        if svg := figures.get(unquote(str(image.attrs["src"]))):
            image.attrSet("src", f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}")
        else:  # the figure of speeds would make this page differ from run to run too
            image.type, image.content = "text", f"{image.content}: see {image.attrs['src']}."
    return PARSER.renderer.render(tokens, PARSER.options, {})


def _dataset(results: Results, budget: int) -> dict[str, Any]:
    """The first test examples that fit the budget, as each variant's bundled run answered them."""
    runs = {variant: bundled(runs) for variant, runs in results.headline.items()}
    slices = find_slices(results.test, results.language)
    examples = []
    for index, row in enumerate(results.test.to_dict("records")):
        inside = [number for number, mask in enumerate(slices.values()) if mask[index]]
        example = _example(row, inside, [_answer(run, index) for run in runs.values()])
        budget -= len(_json(example)) + 1
        if budget < 0:
            break
        examples.append(example)
    return {
        "name": results.name,
        "variants": [_variant(results, variant, slices) for variant in runs],
        "opening": max(runs, key=lambda variant: _interest(results, runs[variant])),
        "slices": [{"name": name, "title": TITLES[name]} for name in slices],
        "hasAspects": bool(results.test["start"].notna().any()),
        "total": len(results.test),
        "examples": examples,
    }


def _variant(results: Results, variant: str, slices: Mapping[str, Any]) -> dict[str, Any]:
    """Which run is shown, and its accuracy beside the mean: on all examples, then on each slice."""
    runs, family = results.headline[variant], all_variants().get(variant)
    shown, correct = bundled(runs), results.outcomes[variant].correct
    right = ScoredRun(results, shown).right
    masks = [np.ones_like(right), *slices.values()]
    return {
        "name": variant,
        "seed": shown["seed"],
        "seeds": len(runs),
        "isValidated": bool(shown["validation_accuracy"]),
        "step": family.attention_row if family else "hop",
        "scores": [
            {
                "examples": int(mask.sum()),
                "run": f"{100 * right[mask].mean():.1f}",
                "mean": f"{100 * correct[:, mask].mean():.1f}",
            }
            for mask in masks
        ],
    }


def _interest(results: Results, run: RunRecord) -> tuple[int, float]:
    """The browser opens on the best variant among those with the most hops of attention to show."""
    weights = run["test_attention"][0] if run["test_attention"] else []
    return len(weights), ScoredRun(results, run).picked("validation_accuracy") or 0


def _example(row: Mapping[Any, Any], slices: list[int], answers: list[Any]) -> dict[str, Any]:
    # Cut here, since JavaScript counts an emoji as two characters and Python as one.
    start, end = (0, 0) if pd.isna(row["start"]) else (int(row["start"]), int(row["end"]))
    return {
        "text": [row["text"][:start], row["text"][start:end], row["text"][end:]],
        "label": row["label"],
        "slices": slices,
        "words": list(row["words"]) if any(weights for *_, weights in answers) else [],
        "aspect": [row["aspect_start"], row["aspect_end"]],
        "answers": answers,
    }


def _answer(run: RunRecord, index: int) -> tuple[str, int | None, str]:
    """The label, its probability in percent if the run gives one, and the attention in base64."""
    weights = np.clip(run["test_attention"][index] if run["test_attention"] else [], 0, 1)
    # A byte a weight, exact to the digits shown: thousandths under 0.1, and then hundredths.
    levels = np.where(weights < 0.1, np.rint(1000 * weights), 90 + np.rint(100 * weights))
    confidence = run["test_confidence"][index] if run["test_confidence"] else 0
    return (
        run["labels"][run["test_predictions"][index]],
        round(100 * confidence) or None,
        base64.b64encode(levels.astype(np.uint8).tobytes()).decode(),
    )


def _json(value: object) -> str:
    """ASCII without < > or &, so that no text can end the script element that holds it."""
    return htmlsafe_json_dumps(value, separators=(",", ":"))
