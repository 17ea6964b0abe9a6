"""A pretrained transformer and its tokenizer: from the Hub or a folder, and from a bundle.

No code that comes with a model is ever run. transformers is optional, and so imported late.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, NamedTuple

import torch

from sentihop.core.errors import SentihopError
from sentihop.core.offline import is_offline

TRANSFORMER, TOKENIZER = "transformer.json", "tokenizer.json"
MOST_PIECES = 256  # in one pass. A hundred words nearly always fit, and more are read in parts.


class PinnedModel(NamedTuple):
    source: str  # what to open
    name: str  # what bundles and reports call it: NAME@COMMIT, or FOLDER@ and its files' hash


def pin(pretrained: str, root: Path = Path()) -> PinnedModel:
    """Fix which files `pretrained` means. A relative path starts from `root`."""
    _transformers()
    folder = root / Path(pretrained).expanduser()
    if folder.is_dir():
        digest = sha256()
        for path in sorted(filter(Path.is_file, folder.iterdir())):
            with path.open("rb") as file:
                digest.update(file_digest(file, "sha256").digest())
        return PinnedModel(
            str(folder.resolve()), f"{folder.resolve().name}@{digest.hexdigest()[:40]}"
        )

    from huggingface_hub import hf_hub_download

    name, _, revision = pretrained.partition("@")
    with _opening(pretrained):
        config = hf_hub_download(
            name, "config.json", revision=revision or None, local_files_only=is_offline()
        )
    pinned = f"{name}@{Path(config).parent.name}"  # the cache names each folder after its commit
    return PinnedModel(pinned, pinned)


def open_pretrained(source: str) -> tuple[Any, dict[str, str]]:
    """The transformer, and the documents that a bundle needs beside its weights."""
    transformers = _transformers()
    name, _, revision = (source, "", "") if Path(source).is_dir() else source.partition("@")
    how = {"revision": revision or "main", "local_files_only": is_offline()}
    with _opening(source):
        transformer = transformers.AutoModel.from_pretrained(
            name, dtype=torch.float32, trust_remote_code=False, **how
        )
        wrapper = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False, **how)
    config, tokenizer = transformer.config, getattr(wrapper, "backend_tokenizer", None)
    if (
        config.is_encoder_decoder
        or tokenizer is None
        or len(wrapper) <= len(wrapper.all_special_ids)
    ):
        raise SentihopError(
            f"{source} is not a text encoder with a tokenizer.json. Set encoder.pretrained to a "
            "model like BERT or RoBERTa, saved with its tokenizer."
        )
    positions = getattr(config, "max_position_embeddings", MOST_PIECES + 2) - 2  # RoBERTa skips two
    tokenizer.no_padding()
    tokenizer.enable_truncation(min(MOST_PIECES, positions))
    shape = json.loads(config.to_json_string(use_diff=False))
    del shape["_name_or_path"]  # it may be a path of this machine
    return transformer, {TRANSFORMER: json.dumps(shape, indent=2), TOKENIZER: tokenizer.to_str()}


def rebuild(documents: dict[str, str], weights: dict[str, torch.Tensor]) -> Any:
    """The transformer of a bundle."""
    transformers = _transformers()
    shape = json.loads(documents[TRANSFORMER])
    # Other keys, such as _attn_implementation, can name code on the Hub for transformers to run.
    known = transformers.AutoConfig.for_model(shape["model_type"]).to_dict()
    config = transformers.AutoConfig.for_model(
        **{key: value for key, value in shape.items() if key in known and not key.startswith("_")}
    )
    kind = transformers.MODEL_MAPPING[type(config)]
    transformer, report = kind.from_pretrained(
        None, config=config, state_dict=weights, output_loading_info=True
    )
    if report["missing_keys"] or report["unexpected_keys"]:
        raise ValueError(f"the weights do not fit {TRANSFORMER}")
    return transformer


def open_tokenizer(documents: dict[str, str]) -> Any:
    _transformers()
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(documents[TOKENIZER])
    tokenizer.encode_special_tokens = True  # a review that says "</s>" means those four characters
    return tokenizer


def _transformers() -> Any:
    try:
        import transformers
    except ImportError:
        raise SentihopError(
            "The encoder needs transformers, which is not installed. "
            "Run `pip install '.[encoder]'` in sentihop's folder."
        ) from None
    # Its tables of unused heads and its progress bars would bury ours.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


@contextmanager
def _opening(source: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the Hub, its client, safetensors and tokenizers share no base
        reason = str(error).strip().partition("\n")[0]
        if is_offline():
            reason = f"Downloads are off, since SENTIHOP_OFFLINE is set. {reason}"
        raise SentihopError(
            f"encoder.pretrained is {source}, which cannot be opened. Give a folder, or NAME or "
            f"NAME@REVISION of a model on the Hugging Face Hub. ({reason})"
        ) from None
