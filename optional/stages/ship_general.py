"""Copy a trained model into the package, with a notice of its data's credits and terms."""

import shutil
from pathlib import Path

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError
from sentihop.core.files import read_json, write_text
from sentihop.predict.languages import MULTILINGUAL
from sentihop.project.model_card import write_card
from sentihop.reviews.model import VARIANT
from sentihop.reviews.model.base_model import is_on_hub
from sentihop.reviews.training import paths
from sentihop.reviews.training.corpora import CORPORA

MAX_BYTES = 9_500_000  # so that both models and their spaces of themes stay under 20 MB
NOTICE = """\
These weights are adapters over a pretrained model that is not included, and has its own terms:

  {base}

They learned from model-written sentences and from these corpora, and hold none of their text:

{corpora}
"""


def main(model: str) -> None:
    if model not in (VARIANT, MULTILINGUAL):
        raise SentihopError(
            f"{paths.PARAMS}: ship has {model!r}. Choose from {VARIANT} and {MULTILINGUAL}."
        )
    trained_on = read_json(paths.runs(model) / "validation.json")["train"]
    ship(paths.bundle(model), trained_on, paths.SHIPPED / model)
    write_card()  # it says whether the package has its weights


def ship(bundle: Path, trained_on: list[str], target: Path) -> None:
    """It must be free to give away, and work elsewhere. After a refusal, `target` is as it was."""
    base = read_json(bundle / "config.json")["settings"]["pretrained"]
    corpora = [CORPORA[name] for name in trained_on]
    faults = [
        f"it learned from {corpus.title}, whose terms are {corpus.terms!r}: take that out of "
        f"{target.name}.train"
        for corpus in corpora
        if not corpus.may_ship
    ]
    if not is_on_hub(base):
        faults.append(f"nobody can download its base, {base}: name one on the Hugging Face Hub")
    if (size := paths.size_of(bundle)) > MAX_BYTES:
        faults.append(f"its {size:,} bytes are over {MAX_BYTES:,}: lower its rank")
    if faults:
        raise SentihopError(
            f"{bundle} cannot be shipped, since {'; and '.join(faults)}. To use it without "
            f"shipping it, set `ship: []` in optional/params.yaml, and pass --model {bundle}."
        )
    lines = "\n".join(f"  {c.title}: {c.credit}; {c.terms}" for c in corpora)
    with draft_of(target, replace_folder=True) as draft:
        shutil.copytree(bundle, draft, copy_function=shutil.copyfile)
        write_text(draft / "NOTICE", NOTICE.format(base=base, corpora=lines))
