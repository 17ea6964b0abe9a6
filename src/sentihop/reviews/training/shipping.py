"""Putting a trained `general` into the package, if it may be given away and will work there."""

import shutil
from pathlib import Path

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json, write_text
from sentihop.reviews.model.base_model import is_on_hub
from sentihop.reviews.training.corpora import CORPORA

MAX_BYTES = 10_000_000
NOTICE = """\
These weights are adapters over a pretrained model that is not included, and has its own terms:

  {base}

They learned from these corpora, and hold none of their text:

{corpora}
"""


def ship(bundle: Path, trained_on: list[str], target: Path) -> None:
    """After a refusal, `target` is as it was."""
    base = read_json(bundle / "config.json")["settings"]["pretrained"]
    corpora = [CORPORA[name] for name in trained_on]
    faults = [
        f"it learned from {corpus.title}, whose terms are {corpus.terms!r}: take that out of "
        "general.train"
        for corpus in corpora
        if not corpus.may_ship
    ]
    if not is_on_hub(base):
        faults.append(f"nobody can download its base, {base}: name one on the Hugging Face Hub")
    if (size := size_of(bundle)) > MAX_BYTES:
        faults.append(f"its {size:,} bytes are over {MAX_BYTES:,}: lower general.rank")
    if faults:
        raise SentihopError(
            f"{bundle} cannot be shipped, since {'; and '.join(faults)}. To use it without "
            f"shipping it, set `ship: []` in optional/params.yaml, and pass --model {bundle}."
        )
    lines = "\n".join(f"  {c.title}: {c.credit}; {c.terms}" for c in corpora)
    with draft_of(target, replace_folder=True) as draft:
        shutil.copytree(bundle, draft, copy_function=shutil.copyfile)
        write_text(draft / "NOTICE", NOTICE.format(base=base, corpora=lines))


def size_of(bundle: Path) -> int:
    return sum(file.stat().st_size for file in bundle.iterdir())
