"""A transformer and its tokenizer from the JSON documents of a bundle, which can name no code."""

import json
import re
from typing import Any

import torch

TRANSFORMER, TOKENIZER = "transformer.json", "tokenizer.json"
# The keys of a config by which transformers can be made to fetch, import or swap in code.
NAMES_CODE = re.compile(
    r"^_|implementation|auto_map|custom_pipelines|transformers_weights"
    r"|(quantization|fusion|kernel|per_layer|distributed)_config"
)
FETCHES_CODE = {"mra", "rwkv", "yoso"}  # on a GPU, these load kernels from the Hub


def rebuild(documents: dict[str, str], weights: dict[str, torch.Tensor]) -> Any:
    """The transformer of a bundle."""
    config = safe_config(json.loads(documents[TRANSFORMER]))
    kind = import_transformers().MODEL_MAPPING[type(config)]
    transformer, report = kind.from_pretrained(
        None, config=config, state_dict=weights, output_loading_info=True
    )
    if report["missing_keys"] or report["unexpected_keys"]:
        raise ValueError(f"the weights do not fit {TRANSFORMER}")
    return transformer


def safe_config(shape: dict[str, Any]) -> Any:
    """All of the shape that is plain data, with the keys that its class does not declare."""
    transformers, name = import_transformers(), shape["model_type"]
    default = transformers.AutoConfig.for_model(name)
    reads_text = transformers.MODEL_MAPPING[type(default)].main_input_name == "input_ids"
    if default.is_encoder_decoder or default.sub_configs or not reads_text:
        raise ValueError(f"{name} is not a text encoder")
    if name in FETCHES_CODE:
        raise ValueError(f"{name} runs code from the Hub")
    # An undeclared key must not replace a part of the class, such as its table of other names.
    taken = set(dir(default)) - default.to_dict().keys()
    return transformers.AutoConfig.for_model(
        **{k: value for k, value in shape.items() if k not in taken and not NAMES_CODE.search(k)}
    )


def open_tokenizer(documents: dict[str, str]) -> Any:
    import_transformers()
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(documents[TOKENIZER])
    tokenizer.encode_special_tokens = True  # a review that says "</s>" means those four characters
    return tokenizer


def import_transformers() -> Any:
    """It takes seconds to import, and so is imported late."""
    import transformers

    # Its tables of unused heads and its progress bars would bury ours.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers
