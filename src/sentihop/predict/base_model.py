"""The pretrained transformer under `general`'s adapters: from a folder, the cache, or its hub."""

import os
from hashlib import file_digest
from pathlib import Path
from typing import Any

from sentihop.core.errors import SentihopError
from sentihop.core.progress import say
from sentihop.models.encoder.pretrained import pin
from sentihop.offline import is_offline

VARIABLE = "SENTIHOP_BASE"
NEEDED = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
# The weights of the bases in optional/params.yaml. Any others would give nonsense, and no error.
KNOWN_WEIGHTS = {
    "sentence-transformers/all-MiniLM-L12-v2@a50ef00143b4d5391434df20ae11632588ac25be": (
        "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542"
    ),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42": (
        "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
    ),
}


def base_folder(pretrained: str) -> Path:
    """`pretrained` is a bundle's: NAME@COMMIT, or a folder's name with the hash of its files."""
    given = os.environ.get(VARIABLE)
    return _checked(Path(given).expanduser(), pretrained) if given else _from_hub(pretrained)


def _checked(folder: Path, pretrained: str) -> Path:
    remedy = f"Mend or unset {VARIABLE}. {_how_to_copy(pretrained)}"
    if not folder.is_dir():
        raise SentihopError(f"{VARIABLE} is {folder}, which is no folder. {remedy}")
    if not is_on_hub(pretrained):
        is_same = pin(str(folder)).name.endswith(pretrained.rpartition("@")[2])
    elif missing := [name for name in NEEDED if not (folder / name).is_file()]:
        raise SentihopError(f"{VARIABLE} is {folder}, which has no {missing[0]}. {remedy}")
    else:
        with (folder / "model.safetensors").open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        owner = next((name for name, own in KNOWN_WEIGHTS.items() if own == digest), None)
        is_same = owner == (pretrained if pretrained in KNOWN_WEIGHTS else None)
    if not is_same:
        raise SentihopError(
            f"{VARIABLE} is {folder}, which is not {pretrained}, the model's base. {remedy}"
        )
    return folder


def _from_hub(pretrained: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    name, _, revision = pretrained.partition("@")
    if not is_on_hub(pretrained):
        raise SentihopError(
            f"This model was trained over a folder named {name}. Set {VARIABLE} to its path."
        )
    cached = [try_to_load_from_cache(name, file, revision=revision) for file in NEEDED]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    reason = "Downloads are off, since SENTIHOP_OFFLINE is set"
    if not is_offline():
        try:
            plan: Any = (hf_hub_download(name, f, revision=revision, dry_run=True) for f in NEEDED)
            size = sum(file.file_size for file in plan)
            say(f"Downloading {name} ({size / 1e6:,.0f} MB) from the Hugging Face Hub, once.")
            paths = [hf_hub_download(name, file, revision=revision) for file in NEEDED]
            return Path(paths[0]).parent
        except Exception as error:  # the Hub's client and its transport share no base
            said = str(error).strip().partition("\n")[0]
            reason = f"Its download failed ({said})"
    raise SentihopError(
        f"The model needs its base, {name}, which is not on this machine. {reason}. "
        + _how_to_copy(pretrained)
    )


def is_on_hub(pretrained: str) -> bool:
    """A bundle names a base from a folder by the folder's own name alone."""
    return "/" in pretrained


def _how_to_copy(pretrained: str) -> str:
    name, _, revision = pretrained.partition("@")
    if not is_on_hub(pretrained):
        return f"It must be the folder {name} that the model was trained over."
    return (
        f"On a machine with a network, run `hf download {name} {' '.join(NEEDED)} --revision "
        f"{revision} --local-dir base`. Copy that folder here, and set {VARIABLE} to its path."
    )
