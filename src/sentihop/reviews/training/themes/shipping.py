"""Writing the lenses as the package reads them, with a notice of their data's credits and terms."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.core.files import write_text
from sentihop.reviews.findings.themes.space import FILE, Lenses
from sentihop.reviews.training.corpora import OpinionCorpus

NOTICE = """\
These weights bend the vectors of a pretrained model that is not included, and has its own terms:

  {base}

They learned from a model-written list and from these corpora, and hold none of their text:

{corpora}
"""


def ship(lenses: Lenses, base: str, corpora: Sequence[OpinionCorpus], folder: Path) -> None:
    if barred := [corpus for corpus in corpora if not corpus.may_ship]:
        raise SentihopError(
            f"The space of themes cannot be shipped, since it learned from {barred[0].title}, "
            f"whose terms are {barred[0].terms!r}. Take that out of its domains."
        )
    tensors = {
        f"{name}.{part}": getattr(lens, part).astype(np.float16)
        for name, lens in lenses._asdict().items()
        for part in ("down", "up", "centres")
    }
    about = {"base": base} | {name: lens.entries for name, lens in lenses._asdict().items()}
    credits = "\n".join(f"  {c.title}: {c.credit}; {c.terms}" for c in corpora)
    with draft_of(folder, replace_folder=True) as draft:
        write_text(draft / "NOTICE", NOTICE.format(base=base, corpora=credits))
        (draft / FILE).write_bytes(save(tensors, {"about": json.dumps(about)}))
