"""The promises of version 0.2.0 that need the base of `general`."""

import pandas as pd
import pytest

import sentihop
from tests.release.recorded import (
    ADAPTED,
    REVIEW,
    assert_answers,
    examples_of,
    of_release,
    recorded,
    run_example,
)

pytestmark = [of_release("0.2.0"), pytest.mark.slow]
# Processors round int8 differently. Without int8, a probability here moves by up to 0.07.
INT8_TOLERANCE = 0.15


def test_its_adapted_bundle_answers_as_it_did_and_follows_its_themes(release, released, general):
    model = sentihop.load(released / ADAPTED)
    assert_answers(model, recorded(release, "answers")[ADAPTED], INT8_TOLERANCE)
    opinion = model.analyze(REVIEW)[0]
    assert isinstance(opinion, sentihop.FoundOpinion) and 0.5 < opinion.confidence <= 1

    themes, then = released / "themes.txt", recorded(release, "readings")["themes"]
    before = themes.read_bytes()
    opinions = model.findings(pd.read_csv(released / "cafe_reviews.csv"), themes=themes).opinions
    pairs = set(zip(opinions["aspect"].str.lower(), opinions["theme"], strict=True))
    assert {pair for pair in pairs if pair[0] in then} == set(then.items())
    assert themes.read_bytes() == before


def test_its_example_of_findings_runs(release, released, general, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.read_csv(released / "cafe_reviews.csv")[::8].to_csv("reviews.csv", index=False)
    (example,) = (code for code in examples_of(release) if "sentihop.findings" in code)
    found = run_example(example)["found"]
    assert found.themes["complaints"].sum() > 0
    assert found.agreement > 0 and isinstance(found.notes, list)
    for table, columns in recorded(release, "readings")["findings"].items():
        assert set(columns) <= set(getattr(found, table).columns), table
