"""Keeping the README's generated blocks equal to the files that the report wrote for them.

The block NAME stands between `<!-- NAME: any remark -->` and `<!-- end of NAME -->`.
"""

import re
from pathlib import Path

README = "README.md"
BLOCKS = "readme"  # within the report's folder, with a file NAME.md for each block
CARD_BLOCKS = "card_readme"  # likewise for the model card's block, which no stage owns


def with_blocks(text: str, files: list[Path]) -> str:
    """The README's text, with these blocks as their files have them. It need not have them all."""
    for file in files:
        name = re.escape(file.stem)
        if start := re.search(rf"<!-- {name}:.*?-->", text):
            before, after = text[: start.end()], text[start.end() :]
            end = f"<!-- end of {file.stem} -->"
            # Where the closing marker is lost, so is the block's extent, and no text is removed.
            rest = after.split(end, 1)[-1]
            text = f"{before}\n\n{file.read_text('utf-8').strip()}\n\n{end}{rest}"
    return text


def block_files(report_dir: Path) -> list[Path]:
    return sorted(f for name in (BLOCKS, CARD_BLOCKS) for f in (report_dir / name).glob("*.md"))
