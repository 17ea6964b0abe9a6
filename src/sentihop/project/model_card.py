"""Keeping the model card of `general` equal to its committed results and to optional/dvc.lock.

The card says whether its results are stale, which any edit of the code can change. So it is no
output of a stage. To write it again, run `python -m sentihop.project.model_card`.
"""

from collections.abc import Mapping
from pathlib import Path

from sentihop.core.drafts import draft_of
from sentihop.core.parameters import read_params
from sentihop.project.freshness.optional_lock import OptionalLock
from sentihop.project.readme import CARD_BLOCKS


def card_files(root: Path, report_dir: Path, sources: Mapping[Path, Path] = {}) -> dict[Path, str]:
    """The text of the card and of the README's block, by path. Without results, there is none."""
    if not (root / report_dir / "optional/general/model.json").is_file():
        return {}
    from sentihop.reviews.training.card.page import render_card  # it imports pandas

    lock = OptionalLock(root)
    page, block = render_card(root, report_dir, lambda f: lock.stale_stages(sources.get(f, f)))
    return {report_dir / "general.md": page, report_dir / CARD_BLOCKS / "general.md": block}


def write_card(sources: Mapping[Path, Path] = {}) -> None:
    """A stage is not in the lock until it ends. So it gives, for the result that it has just
    written, the input that the result is judged by in the meantime."""
    for path, text in card_files(Path(), Path(read_params()["report_dir"]), sources).items():
        with draft_of(path) as draft:
            draft.write_bytes(text.encode())


def check_card(root: Path, report_dir: Path) -> list[str]:
    """What is wrong with each of the card's files, and how to mend it."""
    return [
        f"stale: {path} is not what the results and optional/dvc.lock give.\n"
        f"    Run `make`, or `python -m {__name__}` in the project's top folder."
        for path, text in card_files(root, report_dir).items()
        if not (root / path).is_file() or (root / path).read_text("utf-8", "replace") != text
    ]


if __name__ == "__main__":
    write_card()
