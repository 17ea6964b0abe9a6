import tomllib

from ruamel.yaml import YAML

import sentihop
from tests.parameters import ROOT


def test_the_citation_is_of_this_version_and_names_both_papers():
    citation = YAML(typ="safe").load(ROOT / "CITATION.cff")
    package = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert citation["version"] == sentihop.__version__
    assert (citation["title"], citation["license"]) == (package["name"], package["license"])
    assert {"cff-version", "message", "authors"} < set(citation)
    authors = [paper["authors"][0]["family-names"] for paper in citation["references"]]
    assert authors == ["Tang", "Abdulnabi"]
