"""The README's generated blocks. The report writes each to a file, and `make` copies it in."""

from sentihop.display.wording import listed
from sentihop.report.findings import Reproduction
from sentihop.report.main_table import main_table
from sentihop.report.page import Report
from sentihop.reviews.training.card import Card


def readme_blocks(report: Report, card: Card | None = None) -> dict[str, str]:
    """Markdown, by the name in the block's markers. The sample's scores are never among them."""
    blocks = {"general": _general(card)}
    if any(not dataset.sample for dataset in report.studied()):
        blocks["results"] = main_table(report.scores)
    if (reproduction := Reproduction.of(report.scores)).attempts:
        blocks["papers"] = reproduction.sentence
    return blocks


def _general(card: Card | None) -> str:
    if card is None:
        return "`general` has not been scored in this project."
    sentences = [card.complaints]
    if card.stale:
        sentences.append(f"**These figures are stale:** {listed(card.stale)}.")
    if not card.is_shipped:
        sentences.append("They are of other weights than those in the package.")
    return " ".join(sentences)
