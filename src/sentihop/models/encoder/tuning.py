"""Fine-tuning: AdamW, with a rate that rises over the first tenth and then falls to zero.

A batch is `batch_size` passages. All that is random in an epoch follows from the seed and the
epoch's number, so a run that is resumed ends as one that was never stopped.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from sentihop.core.progress import Bulletin, say
from sentihop.models.base.batch import shuffled_rows
from sentihop.models.base.model import TrainingData, Weights
from sentihop.models.base.schedule import share_of_peak
from sentihop.models.encoder import EncoderSettings
from sentihop.models.encoder import passages as reading
from sentihop.models.encoder.checkpoints import Checkpoints, Tensors
from sentihop.models.encoder.network import Encoder
from sentihop.models.encoder.passages import ASPECT, WORD, Passage, Window
from sentihop.models.encoder.reworded import reworded

WARM_UP = 0.1  # of all steps
HEADS_RATE = 10  # times the transformer's, since they start from nothing
WEIGHTS = {ASPECT: 1, WORD: 8}  # of the two mean losses; most words are easy, and teach little
CLIP = 1.0


def tune(
    network: Encoder, tokenizer: Any, settings: EncoderSettings, data: TrainingData
) -> Iterator[tuple[float, Weights]]:
    """Yield each epoch's mean loss on the aspects, and all weights. Saved epochs come first."""
    judged = reading.aspect_passages(data.inputs, data.targets.tolist())
    tagged = (reading.word_passage(sentence, sentence.tags) for sentence in data.sentences)
    passages = reading.merged([*judged, *tagged])
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    body = [p for name, p in trained.items() if name.startswith("transformer.")]
    heads = [*network.classifier.parameters(), *network.tagger.parameters()]
    optimizer = torch.optim.AdamW([{"params": body}, {"params": heads}], fused=True)
    checkpoints, done = Checkpoints(data.checkpoints), 0
    for done, (loss, weights) in enumerate(checkpoints.restore(optimizer), start=1):
        say(f"encoder, seed {data.seed}: epoch {done} is from a checkpoint")
        yield loss, _all_weights(network, weights)
        network.load_state_dict(weights, strict=False)
    for epoch in range(done, settings.epochs):
        random = np.random.default_rng([data.seed, epoch])
        torch.manual_seed(random.integers(2**32))
        read = list(reworded(passages, settings.reworded, Random(f"{data.seed} {epoch}")))
        windows = reading.windows(tokenizer, _paired(read, settings.joined, random))
        sizes = np.array([len(window.ids) for window in windows])
        batches = [
            [windows[i] for i in r] for r in shuffled_rows(sizes, settings.batch_size, random)
        ]
        title = f"encoder, seed {data.seed}, epoch {epoch + 1} of {settings.epochs}"
        loss, weights = _epoch(network, optimizer, settings, epoch, batches, title)
        checkpoints.save(epoch + 1, loss, weights, optimizer)
        yield loss, _all_weights(network, weights)


def _epoch(
    network: Encoder,
    optimizer: torch.optim.AdamW,
    settings: EncoderSettings,
    epoch: int,
    batches: list[list[Window]],
    title: str,
) -> tuple[float, Tensors]:
    network.train()
    kinds = [q.kind for batch in batches for window in batch for q in window.questions]
    # Batches differ in how much they ask. Dividing by the mean number gives each question one vote.
    scale = {kind: w * len(batches) / max(1, kinds.count(kind)) for kind, w in WEIGHTS.items()}
    total, bulletin = 0.0, Bulletin()
    for step, batch in enumerate(batches):
        bulletin(f"{title}: {step / len(batches):.0%} done")
        share = share_of_peak(epoch, settings.epochs, step, len(batches), WARM_UP)
        rate = settings.learning_rate * share
        for group, times in zip(optimizer.param_groups, (1, HEADS_RATE), strict=True):
            group["lr"] = rate * times
        losses = {k: cross_entropy(x, y, reduction="sum") for k, (x, y) in network(batch).items()}
        optimizer.zero_grad()
        (scale[ASPECT] * losses[ASPECT] + scale[WORD] * losses[WORD]).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), CLIP)
        optimizer.step()
        total += losses[ASPECT].item()
    trained = {name: p.detach() for name, p in network.named_parameters() if p.requires_grad}
    return total / kinds.count(ASPECT), trained


def _paired(passages: list[Passage], share: float, random: np.random.Generator) -> list[Passage]:
    """With another's opinion beside it, an aspect can no longer take the mood of the whole text."""
    shuffled = [passages[i] for i in random.permutation(len(passages))]
    pairs = int(share * len(shuffled) / 2)
    joined = map(reading.joined, shuffled[:pairs], shuffled[pairs : 2 * pairs])
    return [*joined, *shuffled[2 * pairs :]]


def _all_weights(network: Encoder, trained: Tensors) -> Weights:
    """The frozen weights never change, so every epoch's model can share them."""
    frozen = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    return frozen | {name: value.cpu().numpy().copy() for name, value in trained.items()}
