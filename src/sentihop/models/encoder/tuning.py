"""Fine-tuning: AdamW, with a rate that rises over the first tenth and then falls to zero.

A batch is `batch_size` passages. All that is random in an epoch follows from the seed and the
epoch's number, so a run that is resumed ends as one that was never stopped.
"""

import sys
from collections.abc import Iterator
from time import monotonic
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from sentihop.models.base.batch import shuffled_rows
from sentihop.models.base.model import Lesson, Weights
from sentihop.models.encoder import passages as reading
from sentihop.models.encoder.checkpoints import Checkpoints, Tensors
from sentihop.models.encoder.network import Encoder
from sentihop.models.encoder.passages import ASPECT, WORD, Passage, Window
from sentihop.models.encoder.settings import FamilySettings

WARM_UP = 0.1  # of all steps
HEADS_RATE = 10  # times the transformer's, since they start from nothing
WEIGHTS = {ASPECT: 1, WORD: 8}  # of the two mean losses; most words are easy, and teach little
CLIP = 1.0
QUIET_SECONDS = 60


def tune(
    network: Encoder, tokenizer: Any, settings: FamilySettings, lesson: Lesson
) -> Iterator[tuple[float, Weights]]:
    """Yield each epoch's mean loss on the aspects, and all weights. Saved epochs come first."""
    judged = reading.aspect_passages(lesson.inputs, lesson.targets.tolist())
    tagged = (reading.word_passage(sentence, sentence.tags) for sentence in lesson.sentences)
    passages = reading.merged([*judged, *tagged])
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    body = [p for name, p in trained.items() if name.startswith("transformer.")]
    heads = [*network.classifier.parameters(), *network.tagger.parameters()]
    optimizer = torch.optim.AdamW([{"params": body}, {"params": heads}], fused=True)
    checkpoints, done = Checkpoints(lesson.checkpoints), 0
    for done, (loss, weights) in enumerate(checkpoints.restore(optimizer), start=1):
        _say(f"encoder, seed {lesson.seed}: epoch {done} is from a checkpoint")
        yield loss, _all_weights(network, weights)
        network.load_state_dict(weights, strict=False)
    for epoch in range(done, settings.epochs):
        random = np.random.default_rng([lesson.seed, epoch])
        torch.manual_seed(random.integers(2**32))
        windows = reading.windows(tokenizer, _paired(passages, settings.joined, random))
        sizes = np.array([len(window.ids) for window in windows])
        batches = [
            [windows[i] for i in r] for r in shuffled_rows(sizes, settings.batch_size, random)
        ]
        title = f"encoder, seed {lesson.seed}, epoch {epoch + 1} of {settings.epochs}"
        loss, weights = _epoch(network, optimizer, settings, epoch, batches, title)
        checkpoints.save(epoch + 1, loss, weights, optimizer)
        yield loss, _all_weights(network, weights)


def _epoch(
    network: Encoder,
    optimizer: torch.optim.AdamW,
    settings: FamilySettings,
    epoch: int,
    batches: list[list[Window]],
    title: str,
) -> tuple[float, Tensors]:
    network.train()
    kinds = [q.kind for batch in batches for window in batch for q in window.questions]
    # Batches differ in how much they ask. Dividing by the mean number gives each question one vote.
    scale = {kind: w * len(batches) / max(1, kinds.count(kind)) for kind, w in WEIGHTS.items()}
    total, last_word = 0.0, monotonic()
    for step, batch in enumerate(batches):
        if monotonic() - last_word > QUIET_SECONDS:
            last_word = monotonic()
            _say(f"{title}: {step / len(batches):.0%} done")
        progress = (epoch + (step + 0.5) / len(batches)) / settings.epochs
        rate = settings.learning_rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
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


def _say(news: str) -> None:
    print(f"\r{news:79}", file=sys.stderr)  # over the stage's progress bar
