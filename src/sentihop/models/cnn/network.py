"""The sentence CNN of Abdulnabi and Altun 2016, section III.A.

    o_i = w · M[i : i + R - 1]      c_i = ReLU(o_i + b)      feature = max over i of c_i

then dropout and a softmax layer. Where we depart from the paper:

- It pads every sentence to 59 words and convolves over the padding. Here a window counts only if
  it belongs to the sentence, so a prediction depends on no other sentence. A sentence shorter
  than a filter has one window, filled up with zeros.
- A word that training never saw has a zero embedding.

B examples, L words, D dimensions, F filters a width.
"""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import conv1d, embedding, pad

from sentihop.core.sequences import PADDING
from sentihop.models.base.batch import Batch
from sentihop.models.base.networks import Network
from sentihop.models.cnn import CnnSettings


class Convolutional(Network):
    def __init__(self, settings: CnnSettings, vectors: np.ndarray, classes: int) -> None:
        """Of `vectors`, a network that learns its embeddings uses only the number of rows."""
        learned = settings.learned_embeddings
        super().__init__(vectors[:0] if learned else vectors)
        self.settings = settings
        dimension = learned.dimension if learned else vectors.shape[1]
        if learned:
            self.embeddings = nn.Parameter(torch.empty(len(vectors), dimension))
            nn.init.uniform_(self.embeddings, -learned.initial_range, learned.initial_range)
            nn.init.zeros_(self.embeddings[PADDING])
        # The rows of all filters, width after width: [sum of widths, F, D].
        self.filters = nn.Parameter(torch.empty(sum(settings.widths), settings.filters, dimension))
        for rows in self.filters.data.split(settings.widths):
            bound = (len(rows) * dimension) ** -0.5  # as torch's own convolutions start
            rows.uniform_(-bound, bound)
        features = len(settings.widths) * settings.filters
        self.bias = nn.Parameter(torch.zeros(features))
        self.dropout = nn.Dropout(settings.dropout)
        self.classifier = nn.Linear(features, classes)

    def forward(self, batch: Batch) -> Tensor:
        # The bias and ReLU keep the order of the windows, so they may come after the maximum.
        return self.classifier(self.dropout(torch.relu(self.pool(batch) + self.bias)))

    def embed(self, ids: Tensor, sparse: bool = False) -> Tensor:
        table = self.embeddings if self.settings.learned_embeddings else self.vectors
        return embedding(ids, table, padding_idx=PADDING, sparse=sparse)

    def pool(self, batch: Batch) -> Tensor:
        """[B, widths × F]: the greatest o_i of each filter."""
        sentences = self.embed(batch.ids).transpose(1, 2)  # [B, D, L]
        stride, pooled = self.settings.stride, []
        for rows in self.filters.split(self.settings.widths):
            width = len(rows)
            margin = width - 1 if self.settings.convolution == "wide" else 0
            padded = pad(sentences, (margin, max(margin, width - sentences.shape[2])))
            outputs = conv1d(padded, rows.permute(1, 2, 0), stride=stride)  # [B, F, windows]
            starts = torch.arange(outputs.shape[2], device=outputs.device) * stride
            is_past_end = starts > (batch.lengths[:, None] + 2 * margin - width).clamp(min=0)
            pooled.append(outputs.masked_fill(is_past_end[:, None], -torch.inf).max(dim=2).values)
        return torch.cat(pooled, dim=1)
