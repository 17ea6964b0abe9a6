"""The parameters that turn a project to the sample, which needs no download and no parser."""

from typing import Any

SAMPLE_PARAMS: dict[str, Any] = {
    "aspect_datasets": ["sample"],
    "sentence_datasets": ["sample_sentences"],
    "report_dir": "reports/sample",
    "seeds.headline": 2,
    "seeds.sweep": 2,
    "svm.parser": False,
    "studies.hop_counts": [1, 3, 9],
    "studies.hops.datasets": ["sample"],
    "studies.location.datasets": ["sample"],
    "studies.cnn_grid.datasets": ["sample_sentences"],
    "studies.attention.datasets": ["sample"],
    "studies.timing.datasets": ["sample"],
}
