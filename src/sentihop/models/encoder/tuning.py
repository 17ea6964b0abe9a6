"""Fine-tuning: AdamW, with a rate that rises over the first tenth and then falls to zero.

A batch is `batch_size` passages. All that is random in an epoch follows from the seed and the
epoch's number, so a run that is resumed ends as one that was never stopped.
"""

from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from sentihop.core.progress import Bulletin, say
from sentihop.core.spans import BEGIN, INSIDE, OUTSIDE
from sentihop.models.base.batch import shuffled_rows
from sentihop.models.base.model import TrainingData, Weights
from sentihop.models.base.schedule import share_of_peak
from sentihop.models.encoder import EncoderSettings, checkpoints
from sentihop.models.encoder import passages as reading
from sentihop.models.encoder.checkpoints import Tensors
from sentihop.models.encoder.network import Encoder
from sentihop.models.encoder.passages import ASPECT, WORD, Passage, Question, Window
from sentihop.models.english.opinions import Aspect, Text
from sentihop.models.english.rewording import Reworder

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
    trained: Tensors = {name: p for name, p in network.named_parameters() if p.requires_grad}
    body = [p for name, p in trained.items() if name.startswith("transformer.")]
    heads: list[torch.Tensor] = [*network.classifier.parameters(), *network.tagger.parameters()]
    optimizer = torch.optim.AdamW([{"params": body}, {"params": heads}], fused=True)
    done, saved = 0, checkpoints.restore(data.checkpoints, optimizer) if data.checkpoints else []
    for done, (loss, weights) in enumerate(saved, start=1):
        say(f"encoder, seed {data.seed}: epoch {done} is from a checkpoint")
        yield loss, _all_weights(network, weights)
        network.load_state_dict(weights, strict=False)
    for epoch in range(done, settings.epochs):
        random = np.random.default_rng([data.seed, epoch])
        torch.manual_seed(random.integers(2**32))
        read = list(reworded(passages, settings.reworded, Random(f"{data.seed} {epoch}")))
        windows = reading.windows(tokenizer, _paired(read, settings.joined, random))
        sizes = np.array([len(window.ids) for window in windows])
        shuffled = shuffled_rows(sizes, settings.batch_size, random)
        batches = [[windows[row] for row in rows] for rows in shuffled]
        title = f"encoder, seed {data.seed}, epoch {epoch + 1} of {settings.epochs}"
        loss = _epoch(network, optimizer, settings, epoch, batches, title)
        if data.checkpoints:
            checkpoints.save(data.checkpoints, epoch + 1, loss, trained, optimizer)
        yield loss, _all_weights(network, trained)


def _epoch(
    network: Encoder,
    optimizer: torch.optim.AdamW,
    settings: EncoderSettings,
    epoch: int,
    batches: list[list[Window]],
    title: str,
) -> float:
    network.train()
    kinds = [q.kind for batch in batches for window in batch for q in window.questions]
    # Batches differ in how much they ask. Dividing by the mean number gives each question one vote.
    scale = {kind: w * len(batches) / max(1, kinds.count(kind)) for kind, w in WEIGHTS.items()}
    total, bulletin = 0.0, Bulletin()
    for step, batch in enumerate(batches):
        bulletin(f"{title}: {step / len(batches):.0%} done")
        share = share_of_peak(epoch, settings.epochs, step, len(batches), WARM_UP)
        for group, times in zip(optimizer.param_groups, (1, HEADS_RATE), strict=True):
            group["lr"] = settings.learning_rate * share * times
        losses = {k: cross_entropy(x, y, reduction="sum") for k, (x, y) in network(batch).items()}
        optimizer.zero_grad()
        (scale[ASPECT] * losses[ASPECT] + scale[WORD] * losses[WORD]).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), CLIP)
        optimizer.step()
        total += losses[ASPECT].item()
    return total / kinds.count(ASPECT)


def reworded(passages: list[Passage], share: float, random: Random) -> Iterator[Passage]:
    """The passages, with a share of those that have words and aspects reworded."""
    texts = [_text(passage) if share else None for passage in passages]
    reworder = Reworder([text for text in texts if text])
    for passage, text in zip(passages, texts, strict=True):
        new = reworder.reworded(text, random) if text and random.random() < share else text
        yield _passage(new) if new and new is not text else passage


def _text(passage: Passage) -> Text | None:
    """Its words and aspects, as they are reworded. None if no aspect has a label."""
    words = sorted({q for q in passage.questions if q.kind == WORD and q.start < q.end})
    labels = {(q.start, q.end): q.key for q in passage.questions if q.kind == ASPECT}
    spans: list[list[int]] = []
    for place, word in enumerate(words):
        if word.key == BEGIN:
            spans.append([place, place + 1])
        elif word.key == INSIDE and spans:
            spans[-1][1] = place + 1
    aspects = [Aspect(a, b, labels.get((words[a].start, words[b - 1].end))) for a, b in spans]
    if all(aspect.target is None for aspect in aspects):
        return None
    starts = [0, *(word.end for word in words)]
    return Text([passage.text[a : w.end] for a, w in zip(starts, words, strict=False)], aspects)


def _passage(text: Text) -> Passage:
    words = [text.words[0].lstrip(), *text.words[1:]]
    ends = list(accumulate(map(len, words)))
    starts = [end - len(word.lstrip()) for word, end in zip(words, ends, strict=True)]
    tags, asked = [OUTSIDE] * len(words), []
    for start, end, target in text.aspects:
        tags[start:end] = [BEGIN] + [INSIDE] * (end - start - 1)
        if target is not None:
            asked.append(Question(starts[start], ends[end - 1], ASPECT, target))
    asked += [Question(a, b, WORD, tag) for a, b, tag in zip(starts, ends, tags, strict=True)]
    return Passage("".join(words), asked)


def _paired(passages: list[Passage], share: float, random: np.random.Generator) -> list[Passage]:
    """With another's opinion beside it, an aspect can no longer take the mood of the whole text."""
    shuffled = [passages[i] for i in random.permutation(len(passages))]
    pairs = int(share * len(shuffled) / 2)
    joined = map(reading.joined, shuffled[:pairs], shuffled[pairs : 2 * pairs])
    return [*joined, *shuffled[2 * pairs :]]


def _all_weights(network: Encoder, trained: Tensors) -> Weights:
    """The frozen weights never change, so every epoch's model can share them."""
    frozen = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
    return frozen | {name: value.numpy(force=True).copy() for name, value in trained.items()}
