"""BERT's layers as a graph for ONNX Runtime, with 8-bit matrices.

The graph is written out here, since exporting and then fusing one takes longer than most jobs.
"""

from itertools import count
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

FUSED = "com.microsoft"  # the domain of the runtime's own operators
# Processors without VNNI add two products in 16 bits, which weights of a full 8 would overflow.
LARGEST = 63


def is_bert(config: Any) -> bool:
    return bool(config.model_type == "bert" and config.hidden_act == "gelu")


class Int8Bert:
    """One call uses one core, and threads may call at once. It takes no padding."""

    def __init__(self, transformer: Any) -> None:
        self.embeddings = transformer.embeddings
        graph, states = _Graph(transformer.config), "input"
        for layer in transformer.encoder.layer:
            states = graph.layer(states, layer)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for each length
        self.session = onnxruntime.InferenceSession(
            graph.serialised(states), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, rows: list[list[int]]) -> Tensor:
        """[row, piece, dimension], for rows of one length."""
        embedded = self.embeddings(torch.tensor(rows)).detach().numpy()
        return torch.from_numpy(self.session.run(None, {"input": embedded})[0])


class _Graph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, config: Any) -> None:
        self.config, self.names = config, map(str, count())
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def layer(self, states: str, layer: Any) -> str:
        own, heads = layer.attention.self, self.config.num_attention_heads
        parts = [self.linear(states, part) for part in (own.query, own.key, own.value)]
        attended = self.node("MultiHeadAttention", *parts, num_heads=heads)
        states = self.added(states, attended, layer.attention.output)
        widened = self.node("Gelu", self.linear(states, layer.intermediate.dense))
        return self.added(states, widened, layer.output)

    def added(self, states: str, change: str, output: Any) -> str:
        norm, change = output.LayerNorm, self.linear(change, output.dense)
        inputs = change, states, norm.weight.detach().numpy(), norm.bias.detach().numpy()
        return self.node("SkipLayerNormalization", *inputs, epsilon=norm.eps)

    def linear(self, states: str, layer: nn.Linear) -> str:
        """The weights have a scale for each output. The runtime scales the states at each call."""
        weights, bias = layer.weight.detach().numpy().T, layer.bias.detach().numpy()
        scales = np.abs(weights).max(axis=0).clip(min=1e-12) / LARGEST
        rounded = np.rint(weights / scales).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", states, rounded, scales, "", bias)

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = next(self.names)
        self.nodes.append(helper.make_node(operator, names, [result], domain=FUSED, **attributes))
        return result

    def constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(values, name := next(self.names)))
        return name

    def serialised(self, result: str) -> bytes:
        shape = ["rows", "pieces", self.config.hidden_size]
        first, last = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
            for name in ("input", result)
        )
        graph = helper.make_graph(self.nodes, "bert", [first], [last], self.constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()
