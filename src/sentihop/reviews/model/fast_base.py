"""Opening a plain BERT and running it on all cores, with neither torch nor transformers."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import current_thread
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer

from sentihop.core.files import read_json
from sentihop.core.threads import one_thread
from sentihop.models.base.model import Weights
from sentihop.reviews.model.windows import Cutter

if TYPE_CHECKING:
    from sentihop.reviews.model.int8_bert import Int8Bert

Item = TypeVar("Item")
Answer = TypeVar("Answer")
CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"
MAX_PIECES = 256  # as in models/encoder/pretrained.py, which imports torch
WORKER = "sentihop-reader"  # how the names of the threads of `on_threads` start
_libraries = cache(ThreadpoolController)  # finding them takes longer than reading a short review


def is_plain_bert(base: Path) -> bool:
    """Whether it is a BERT in 32 bits without a head, as sentence-transformers saves one."""
    try:
        config = read_json(base / CONFIG)
        with safe_open(base / WEIGHTS, "numpy") as file:
            precision = file.get_slice("embeddings.LayerNorm.weight").get_dtype()
    except (OSError, ValueError, SafetensorError):
        return False
    is_bert = (config.get("model_type"), config.get("hidden_act")) == ("bert", "gelu")
    return is_bert and precision == "F32" and (base / TOKENIZER).is_file()


def open_cutter(base: Path) -> Cutter:
    """With the tokenizer set up as `open_base` sets it up, but without transformers."""
    tokenizer = Tokenizer.from_file(str(base / TOKENIZER))
    positions = read_json(base / CONFIG)["max_position_embeddings"]
    tokenizer.no_padding()
    tokenizer.enable_truncation(min(MAX_PIECES, positions - 2))
    return Cutter(tokenizer)


def open_layers(base: Path, adapters: Weights, by_piece: bool = False) -> "Int8Bert":
    """The base's layers, with any adapters among a model's weights merged into them."""
    from sentihop.reviews.model.int8_bert import Int8Bert, Rounding  # slow to import

    weights = load_file(base / WEIGHTS)
    for layer in (key.removesuffix(".up") for key in adapters if key.endswith(".up")):
        parts = ("down.weight", "up", "shift")
        down, up, shift = (adapters[f"{layer}.{part}"].astype(np.float32) for part in parts)
        name = layer.removeprefix("transformer.")
        weights[f"{name}.weight"] = weights[f"{name}.weight"] + up.T @ down
        weights[f"{name}.bias"] = weights[f"{name}.bias"] + shift
    # A model from before the head for requests keeps its answers, to the last digit.
    rounding = Rounding(by_piece, fuses_norms=bool(adapters) and "asking.bias" not in adapters)
    return Int8Bert(read_json(base / CONFIG), weights, rounding)


def on_threads(
    work: Callable[[Item], Answer], items: Sequence[Item], cores: int = 0
) -> list[Answer]:
    """`map`, by default with a thread for each core. No library starts threads beside those,
    and nor does `work` if it calls this again."""
    if current_thread().name.startswith(WORKER):
        return list(map(work, items))
    if not cores and len(items) > 1:
        from joblib import cpu_count  # slow to import

        cores = cpu_count()
    torch = sys.modules.get("torch")  # its limit holds for one thread only
    set_threads = torch.set_num_threads if torch else lambda _: None
    with one_thread() if torch else _libraries().limit(limits=1):
        if min(cores, len(items)) <= 1:
            return list(map(work, items))
        with ThreadPoolExecutor(cores, WORKER, set_threads, (1,)) as pool:
            return list(pool.map(work, items))
