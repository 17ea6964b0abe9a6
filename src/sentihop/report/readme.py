"""The README's generated blocks. The report writes each to a file, and `make` copies it in."""

from sentihop.report.findings import Reproduction
from sentihop.report.main_table import main_table
from sentihop.report.page import Report


def readme_blocks(report: Report) -> dict[str, str]:
    """Markdown, by the name in the block's markers. The sample's scores are never among them."""
    blocks = dict[str, str]()
    if any(not dataset.sample for dataset in report.studied()):
        blocks["results"] = main_table(report.scores)
    if (reproduction := Reproduction.of(report.scores)).attempts:
        blocks["papers"] = reproduction.sentence
    return blocks
