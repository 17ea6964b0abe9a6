"""The pretrained transformer under `general`'s adapters: from a folder, the cache, or its hub."""

import os
from pathlib import Path

from huggingface_hub import constants

from sentihop.core.errors import SentihopError
from sentihop.models.encoder.hub import Hashes, HubError, damaged_files, fetch_model, has_hash

VARIABLE = "SENTIHOP_BASE"
WEIGHTS = "model.safetensors"
NEEDED = ("config.json", WEIGHTS, "tokenizer.json", "tokenizer_config.json")
MANY_LANGUAGES = "xx"  # the language in the bundle of a model over this base
MULTILINGUAL_BASE = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
# The files of the bases in optional/params.yaml, by the Hub's own hashes. Any others would give
# nonsense, and no error.
KNOWN_BASES = {
    "sentence-transformers/all-MiniLM-L12-v2@a50ef00143b4d5391434df20ae11632588ac25be": {
        "config.json": "997449989924d15c7b98619a97c899740c99854d",
        WEIGHTS: "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542",
        "tokenizer.json": "cb202bfe2e3c98645018a6d12f182a434c9d3e02",
        "tokenizer_config.json": "160e50cfb71e8ec988666144435831d7257cd3b8",
    },
    MULTILINGUAL_BASE: {
        "config.json": "c06d5b49495f044e6380e68a60538be17a6bd5d1",
        WEIGHTS: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "tokenizer_config.json": "3c1b565ae10a15a1d0c31096f834af2fd9359e91",
    },
}


def base_folder(pretrained: str) -> Path:
    """`pretrained` is as a bundle has it: NAME@COMMIT, or FOLDER@ and the hash of its files."""
    name, _, commit = pretrained.partition("@")
    if given := os.environ.get(VARIABLE):
        folder = Path(given).expanduser()
        if fault := _fault_of(folder, pretrained):
            remedy = f"Mend or unset {VARIABLE}. {_how_to_copy(pretrained)}"
            raise SentihopError(f"{VARIABLE} is {folder}, which {fault}. {remedy}")
        return folder
    if not is_on_hub(pretrained):
        raise SentihopError(
            f"This model was trained over a folder named {name}. Set {VARIABLE} to its path."
        )
    # Asking the Hub's client for its cache would import its transport: a tenth of a short run.
    cached = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "snapshots", commit)
    if pretrained in KNOWN_BASES and not _fault_of(cached, pretrained):
        return cached
    try:
        return fetch_model(pretrained, _hashes(pretrained))
    except HubError as error:
        raise SentihopError(
            f"The model needs its base, {name}. {error} {_how_to_copy(pretrained)}"
        ) from None


def _fault_of(folder: Path, pretrained: str) -> str | None:
    """Why the folder cannot be the base, if it cannot."""
    is_another = f"is not {pretrained}, the model's base"
    if not folder.is_dir():
        return "is no folder"
    if not is_on_hub(pretrained):
        from sentihop.models.encoder.pretrained import pin  # it imports torch

        return None if pin(str(folder)).name.endswith(pretrained.rpartition("@")[2]) else is_another
    if missing := [name for name in NEEDED if not (folder / name).is_file()]:
        return f"has no {missing[0]}"
    if damaged := damaged_files(folder, _hashes(pretrained)):
        return f"{is_another}: its {damaged[0]} differs"
    others = [] if pretrained in KNOWN_BASES else [base[WEIGHTS] for base in KNOWN_BASES.values()]
    return is_another if any(has_hash(folder / WEIGHTS, other) for other in others) else None


def _hashes(pretrained: str) -> Hashes:
    return KNOWN_BASES.get(pretrained) or dict.fromkeys(NEEDED)


def is_on_hub(pretrained: str) -> bool:
    """A name on the Hub has a slash. For a base in a folder, a bundle keeps no path."""
    return "/" in pretrained


def _how_to_copy(pretrained: str) -> str:
    name, _, revision = pretrained.partition("@")
    if not is_on_hub(pretrained):
        return f"It must be the folder {name} that the model was trained over."
    return (
        f"To do without the download here, run `hf download {name} {' '.join(NEEDED)} --revision "
        f"{revision} --local-dir base` on another machine, copy that folder here, and set "
        f"{VARIABLE} to its path."
    )
