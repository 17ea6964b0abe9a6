"""`general` on a CPU: in 8 bits, a window at a time on each core, and without transformers.

Nothing is padded, and a review's opinions depend neither on its neighbours nor on the cores.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from joblib import cpu_count
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from torch import Tensor

from sentihop.core.files import read_json
from sentihop.core.threads import one_thread
from sentihop.models.base.model import Model, Weights
from sentihop.models.encoder.pretrained import MAX_PIECES
from sentihop.reviews.model.int8_bert import Int8Bert
from sentihop.reviews.model.reader import Answer, Reader
from sentihop.reviews.model.windows import Cutter, Window

Item = TypeVar("Item")
CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"


def open_reader(model: Model, base: Path) -> Reader:
    """The fast reader if it can run this base on this device, and else the plain one."""
    if model.device == "cpu" and is_plain_bert(base):
        return FastReader(model, base)
    from sentihop.reviews.model.network import PlainReader

    return PlainReader(model, base)


class FastReader(Reader):
    def __init__(self, model: Model, base: Path) -> None:
        with one_thread():  # torch's threads, once started, would hang a later fork
            super().__init__(model, open_cutter(base))
        self.layers, self.threads = open_layers(base, model.weights), cpu_count()

    def read(
        self, windows: Sequence[Window], answer: Callable[[int, Tensor], Answer]
    ) -> Iterable[Answer]:
        def read_window(at: int) -> Answer:
            states = self.layers([windows[at].ids])[0, windows[at].firsts]
            return answer(at, torch.from_numpy(states))

        return on_threads(read_window, range(len(windows)), self.threads)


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


def open_layers(base: Path, adapters: Weights) -> Int8Bert:
    """The base's layers, with any adapters among a model's weights merged into them."""
    weights = load_file(base / WEIGHTS)
    for layer in (key.removesuffix(".up") for key in adapters if key.endswith(".up")):
        parts = ("down.weight", "up", "shift")
        down, up, shift = (adapters[f"{layer}.{part}"].astype(np.float32) for part in parts)
        name = layer.removeprefix("transformer.")
        weights[f"{name}.weight"] = weights[f"{name}.weight"] + up.T @ down
        weights[f"{name}.bias"] = weights[f"{name}.bias"] + shift
    return Int8Bert(read_json(base / CONFIG), weights)


def on_threads(work: Callable[[Item], Answer], items: Sequence[Item], cores: int) -> list[Answer]:
    """`map`, with a thread for each core. torch starts no threads, which would crowd those."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        if min(cores, len(items)) <= 1:
            return list(map(work, items))
        with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            return list(pool.map(work, items))
    finally:
        torch.set_num_threads(before)
