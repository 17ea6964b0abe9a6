"""`analyze` on 10,000 and on 100,000 reviews, and the time that its page takes to open."""

import multiprocessing
import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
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
from sentihop.reviews.findings.opinions.cache import Cache
from sentihop.reviews.findings.opinions.remembering import Memory
from sentihop.reviews.findings.reading.columns import Columns
from sentihop.reviews.outputs.files import Job, analyze_file
from sentihop.reviews.training.corpora import CORPORA

SIZES = (10_000, 100_000)


def sentences() -> list[str]:
    """Of the English corpora of `general`. With so little to read, the model hides no grouping."""
    names = [
        name for name, corpus in CORPORA.items() if corpus.may_ship and corpus.language == "en"
    ]
    return list(
        {part: None for text in reviews_of(names) for part in re.split(r"(?<=[.!?]) ", text)}
    )


def reviews_of(corpora: Sequence[str]) -> list[str]:
    return [t for name in corpora for split in CORPORA[name].files for t in texts_of(name, split)]


def write_export(path: Path, texts: list[str], size: int) -> None:
    """Each review ends in its number, or the cache would answer for a text that comes again."""
    random = Random(0)
    shuffled = random.sample(texts, len(texts))
    rows = [
        {
            "text": f"{shuffled[at % len(texts)]} #{at}",
            "date": f"{random.randint(2023, 2025)}-{random.randint(1, 12):02}-15",
            "branch": f"Branch {random.randint(1, 12)}",
            "rating": random.randint(1, 5),
        }
        for at in range(size)
    ]
    pd.DataFrame(rows).to_csv(path, index=False)


def analyze(source: Path) -> dict[str, float]:
    """From an empty cache, and then again. The outputs and the cache lie beside `source`."""
    model, seconds = sentihop.load("general"), Counter[str]()
    with patch.dict(os.environ, SENTIHOP_CACHE=str(source.with_suffix(".cache"))):
        cache = Cache()
    finder = model.finder.remembering(Memory(cache))

    def timed(name: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start, result = perf_counter(), work(*arguments)
            seconds.update({name: perf_counter() - start})
            return result

        return call

    page, book = source.with_suffix(".html"), source.with_suffix(".xlsx")
    columns = Columns(by=["date", "branch"])
    job = Job(source, columns=columns, output=[book], form="xlsx", html=page)
    with (
        patch.object(finder, "find", timed("model_seconds", finder.find)),
        patch.object(finder, "themes", timed("grouping_seconds", finder.themes)),
    ):
        timed("seconds", analyze_file)(finder, job, Tally(model.scorer))
    timed("again_seconds", analyze_file)(finder, job, Tally(model.scorer))
    sizes = {"page_mb": page.stat().st_size / 1e6, "cache_mb": cache.size() / 1e6}
    return {**seconds, "peak_mb": peak_mb(), **sizes}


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
