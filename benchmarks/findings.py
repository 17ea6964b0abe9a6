"""`analyze` on 10,000 and on 100,000 reviews, and the time that its page takes to open."""

import multiprocessing
import re
import shutil
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from unittest.mock import patch

import pandas as pd
from playwright.sync_api import sync_playwright

import sentihop
from benchmarks.general import texts_of
from benchmarks.results import record
from benchmarks.timer import peak_mb
from sentihop.predict.rows import Tally
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.outputs.files import Request, analyze_file
from sentihop.reviews.training.corpora import CORPORA

SIZES = (10_000, 100_000)


def sentences() -> list[str]:
    """The sentences of all English corpora that `general` may learn from, in any split."""
    corpora = {n: c for n, c in CORPORA.items() if c.may_ship and c.language == "en"}
    texts = (
        t for n, corpus in corpora.items() for split in corpus.files for t in texts_of(n, split)
    )
    return list({part: None for text in texts for part in re.split(r"(?<=[.!?]) ", text)})


def write_export(path: Path, texts: list[str], size: int) -> None:
    """A review is one sentence, so that the model's time hides little of the grouping's."""
    random = Random(0)
    shuffled = random.sample(texts, len(texts))
    rows = [
        {
            "text": shuffled[at % len(texts)],
            "date": f"{random.randint(2023, 2025)}-{random.randint(1, 12):02}-15",
            "branch": f"Branch {random.randint(1, 12)}",
            "rating": random.randint(1, 5),
        }
        for at in range(size)
    ]
    pd.DataFrame(rows).to_csv(path, index=False)


def analyze(source: Path) -> dict[str, float]:
    """It writes the page and the workbook beside `source`."""
    model, seconds = sentihop.load("general"), Counter[str]()

    def timed(name: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start, result = perf_counter(), work(*arguments)
            seconds.update({name: perf_counter() - start})
            return result

        return call

    page, book = source.with_suffix(".html"), source.with_suffix(".xlsx")
    columns = Columns(by=["date", "branch"])
    request = Request(source, columns=columns, output=[book], form="xlsx", html=page)
    tally = Tally(model.scorer)
    with (
        patch.object(model.finder, "find", timed("model_seconds", model.finder.find)),
        patch.object(model.finder, "themes", timed("grouping_seconds", model.finder.themes)),
    ):
        timed("seconds", analyze_file)(model.finder, request, tally)
    return {**seconds, "peak_mb": peak_mb(), "page_mb": page.stat().st_size / 1e6}


def opening(page: Path) -> dict[str, float]:
    """Until its list of complaints is drawn. Empty without Chromium."""
    if not (chromium := shutil.which("chromium")):
        return {}
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        start = perf_counter()
        tab.goto(page.as_uri())
        tab.locator("section.complaint li").first.wait_for()
        return {"page_seconds": perf_counter() - start}


def main() -> None:
    texts, measured = sentences(), []
    with TemporaryDirectory() as folder:
        for size in SIZES:
            write_export(source := Path(folder, f"{size}.csv"), texts, size)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                figures = fresh.submit(analyze, source).result()
            measured.append(figures | opening(source.with_suffix(".html")))
    small, large = measured
    rows = {
        key: [round(x, 2) for x in (small[key], large[key], large[key] / small[key])]
        for key in large
    }
    headers = [*map(str, SIZES), "ratio"]
    result = {key: dict(zip(headers, row, strict=True)) for key, row in rows.items()}
    record(
        {"findings_scaling": result | {"sentences": len(texts)}}, "python -m benchmarks.findings"
    )


if __name__ == "__main__":
    main()
