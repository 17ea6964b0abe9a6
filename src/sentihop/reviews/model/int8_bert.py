"""BERT's layers as a graph for ONNX Runtime, with 8-bit matrices.

The graph is written out here, since exporting and then fusing one takes longer than most jobs.
The runtime is left to optimise none of it.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from sentihop.models.base.model import Weights
from sentihop.reviews.model.onnx_graph import Graph

# Processors without VNNI add two products in 16 bits, which weights of a full 8 would overflow.
LARGEST = 63
STEP, ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)  # from -1 to 1 in 8 bits

# Importing sentihop switches the telemetry off, unless a program imported the runtime before.
onnxruntime.disable_telemetry_events()


class Rounding(NamedTuple):
    """Choices that move the last digits, and so may tip an opinion that is near its threshold."""

    by_piece: bool = False  # else the rows of a call share their rounding, which is a bit faster
    fuses_norms: bool = False  # the runtime's fused layer norm takes five times as long


class Int8Bert:
    """One call uses one core, and threads may call at once. It takes no padding."""

    def __init__(self, config: dict[str, Any], weights: Weights, rounding: Rounding) -> None:
        """`config` and `weights` are the content of BERT's config.json and model.safetensors."""
        self.words, places, kinds = (
            weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        self.places = places + kinds[0]
        graph = _Layers(config, weights, rounding)
        states = graph.normalised("words", "places", "embeddings")
        for number in range(config["num_hidden_layers"]):
            states = graph.layer(states, f"encoder.layer.{number}")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for each length
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        model = graph.serialised(["words", "places"], states, config["hidden_size"])
        self.session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def __call__(self, rows: list[list[int]]) -> np.ndarray:
        """[row, piece, dimension], for rows of one length."""
        words = self.words[np.array(rows)]
        places = np.tile(self.places[: words.shape[1]], (len(words), 1, 1))
        return self.session.run(None, {"words": words, "places": places})[0]


class _Layers(Graph):
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, config: dict[str, Any], weights: Weights, rounding: Rounding) -> None:
        super().__init__()
        self.config, self.weights, self.rounding = config, weights, rounding
        self.rounded: dict[str, tuple[str, str]] = {}  # query, key and value share their states

    def layer(self, states: str, name: str) -> str:
        parts = ("query", "key", "value")
        inputs = [self.linear(states, f"{name}.attention.self.{part}") for part in parts]
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *inputs, num_heads=heads)
        states = self.added(states, attended, f"{name}.attention.output")
        widened = self.node("Gelu", self.linear(states, f"{name}.intermediate.dense"))
        return self.added(states, widened, f"{name}.output")

    def added(self, states: str, change: str, name: str) -> str:
        return self.normalised(self.linear(change, f"{name}.dense"), states, name)

    def normalised(self, first: str, second: str, name: str) -> str:
        """The sum of the two, through a layer norm."""
        norm = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = float(self.config["layer_norm_eps"])
        if self.rounding.fuses_norms:
            return self.node("SkipLayerNormalization", first, second, *norm, epsilon=epsilon)
        plain = partial(self.node, domain="")
        return plain("LayerNormalization", plain("Add", first, second), *norm, epsilon=epsilon)

    def linear(self, states: str, name: str) -> str:
        """The weights have a scale for each output. The states have one, or one for each piece."""
        weights, bias = self.weights[f"{name}.weight"].T, self.weights[f"{name}.bias"]
        scales = np.abs(weights).max(axis=0).clip(min=1e-12) / LARGEST
        rounded = np.rint(weights / scales).astype(np.int8)
        if not self.rounding.by_piece:
            return self.node("DynamicQuantizeMatMul", states, rounded, scales, "", bias)
        plain = partial(self.node, domain="")
        if states not in self.rounded:
            largest = plain("ReduceMax", plain("Abs", states), axes=[-1])
            levels = plain("QuantizeLinear", plain("Div", states, largest), STEP, ZERO)
            self.rounded[states] = largest, levels
        largest, levels = self.rounded[states]
        product = self.node("MatMulIntegerToFloat", levels, rounded, STEP, scales, ZERO)
        return plain("Add", plain("Mul", product, largest), bias)
