"""A model's files in the Hugging Face Hub's cache: checked at each use, and downloaded once.

This is the only module that speaks to the Hub. transformers gets a folder, since a name makes it
look up further files, and even ask the Hub to convert the weights.
"""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from hashlib import file_digest, sha1, sha256
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import constants

from sentihop.core.errors import SentihopError
from sentihop.core.offline import causes, describe_answer, first_cause, is_offline, is_rate_limit
from sentihop.core.progress import say

# Importing sentihop switches the telemetry off, unless a program imported the client before.
constants.HF_HUB_DISABLE_TELEMETRY = True

CONFIG = "config.json"
SETTINGS = (CONFIG, "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
VOCABULARIES = ("tokenizer.json", "vocab.*", "merges.txt", "*.model")
WEIGHTS = ("model.safetensors", "pytorch_model.bin")  # the first that a model has is taken
INDEX = ".index.json"  # ends the name of the weights, if they come in parts
HASH = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")
Hashes = Mapping[str, str | None]  # by file. None leaves the hash to the cache.


class HubError(SentihopError):
    """The message is the reason alone: the caller knows what the model was wanted for."""


def cached_folder(pretrained: str) -> Path | None:
    """The cache's folder for NAME or NAME@REVISION, even if incomplete. Its name is the commit."""
    name, _, revision = pretrained.partition("@")
    config = huggingface_hub.try_to_load_from_cache(name, CONFIG, revision=revision or "main")
    return Path(config).parent if isinstance(config, str) else None


def fetch_model(pretrained: str, files: Hashes | None = None) -> Path:
    """A folder with intact copies of `files`, or by default of all that transformers needs."""
    folder = cached_folder(pretrained)
    hashes = files or _wanted([path.name for path in folder.iterdir()] if folder else [])
    damaged = damaged_files(folder, hashes) if folder else []
    missing = [file for file in hashes if not (folder and (folder / file).is_file())]
    if folder and not (damaged or missing) and (files or _is_complete(hashes)):
        return folder

    fault = "It is not on this machine"
    if folder and damaged:
        fault = f"{folder / damaged[0]} is damaged"
    if is_offline() or constants.HF_HUB_OFFLINE:
        switch = "SENTIHOP_OFFLINE" if is_offline() else "HF_HUB_OFFLINE"
        raise HubError(f"{fault}, and downloads are off, since {switch} is set.")
    if damaged:
        say(f"{fault}.")
    name, _, revision = pretrained.partition("@")
    revision = folder.name if folder else revision or "main"  # never a mixture of two commits
    try:
        hashes = files or _wanted(huggingface_hub.HfApi().list_repo_files(name, revision=revision))
        folder = _download(name, revision, hashes, damaged)
    except Exception as error:  # the Hub's client and its transport share no base
        raise HubError(f"{fault}, and {_describe_failure(error)}") from None
    if damaged := damaged_files(folder, hashes):
        raise HubError(f"{folder / damaged[0]} is damaged, though just downloaded. Run this again.")
    return folder


def damaged_files(folder: Path, hashes: Hashes) -> list[str]:
    """The files whose content is not the published one. The cache's links name their hashes."""
    return [
        file
        for file, digest in hashes.items()
        if (path := folder / file).is_file()
        and not has_hash(path, digest or (path.readlink().name if path.is_symlink() else ""))
    ]


def has_hash(path: Path, digest: str) -> bool:
    """The Hub gives a large file's sha256, and a small one's Git hash. True if it gave none."""
    if not HASH.fullmatch(digest):
        return True
    start = sha256() if len(digest) == 64 else sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return file_digest(file, lambda: start).hexdigest() == digest


def _wanted(files: Iterable[str]) -> Hashes:
    """The weights come last, and their index after its parts: so only a whole download has them."""
    files = sorted(file for file in files if "/" not in file)
    kind = next((kind for kind in WEIGHTS if {kind, kind + INDEX}.intersection(files)), WEIGHTS[0])
    patterns = (*SETTINGS, *VOCABULARIES, kind.replace(".", "-*-of-*."), kind, kind + INDEX)
    return {file: None for pattern in patterns for file in files if fnmatch(file, pattern)}


def _is_complete(files: Iterable[str]) -> bool:
    has_vocabulary = any(fnmatch(file, pattern) for file in files for pattern in VOCABULARIES)
    return has_vocabulary and any(file.removesuffix(INDEX) in WEIGHTS for file in files)


def _download(name: str, revision: str, files: Iterable[str], damaged: list[str]) -> Path:
    def get(file: str, dry_run: Any = False) -> Any:
        return huggingface_hub.hf_hub_download(
            name, file, revision=revision, force_download=file in damaged, dry_run=dry_run
        )

    plan = [get(file, dry_run=True) for file in files]
    if size := sum(file.file_size for file in plan if file.will_download):
        say(f"Downloading {name} ({size / 1e6:,.0f} MB) from the Hugging Face Hub, once.")
    paths = {file: Path(get(file)) for file in files}
    return paths[CONFIG].parent


def _describe_failure(error: Exception) -> str:
    """Find the server's answer, since the client blames the connection for nearly everything."""
    for cause in causes(error):
        if (answer := getattr(cause, "response", None)) is not None:
            status, headers = answer.status_code, answer.headers
            remedy = "Check the model's name and revision, and that you may download it."
            if status >= 500 or is_rate_limit(status, headers):
                remedy = "Run this again later."
            return f"the Hugging Face Hub {describe_answer(status, headers)}. {remedy}"
    return f"its download failed ({first_cause(error)})."
