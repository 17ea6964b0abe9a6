"""Read the scores for the report: those of the default run, and any optional ones."""

from pathlib import Path
from typing import Any

from sentihop.reporting.report import Report
from sentihop.scoring.optional import Optional, joined
from sentihop.scoring.outcomes import Outcomes, load_outcomes
from sentihop.scoring.scores import Scores
from stages.files import read_json
from stages.hashes import hashes_of


def gather(params: dict[str, Any]) -> Report:
    folder = Path(params["report_dir"])
    found = sorted(path.parent for path in folder.glob("optional/*/provenance.json"))
    optionals = [_optional(place, params) for place in found]
    return Report(joined(Scores.load(folder / "tables"), _outcomes(folder), optionals), optionals)


def _optional(folder: Path, params: dict[str, Any]) -> Optional:
    provenance = read_json(folder / "provenance.json")
    changed = {
        dataset: [name for name, now in hashes_of(then, params).items() if now != then[name]]
        for dataset, then in provenance["trained_from"].items()
    }
    scores = Scores.load(folder / "tables")
    return Optional(folder.name, provenance["command"], scores, _outcomes(folder), changed)


def _outcomes(folder: Path) -> dict[str, dict[str, Outcomes]]:
    path = folder / "outcomes.json"
    return load_outcomes(path.read_text(encoding="utf-8"), str(path))
