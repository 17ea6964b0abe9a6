"""Training the adapters and the heads, from nothing or from an earlier model's."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout

from sentihop.core.errors import SentihopError
from sentihop.core.progress import Bulletin
from sentihop.core.records import Opinion
from sentihop.models.base.batch import sorted_rows
from sentihop.models.base.model import Model
from sentihop.models.base.networks import anneal, resolve_device
from sentihop.models.encoder.network import DROPOUT
from sentihop.reviews.model import LABELS, GeneralSettings
from sentihop.reviews.model.network import Network, open_base
from sentihop.reviews.model.scores import Reviews, all_opinions
from sentihop.reviews.training.fitting.loss import MarkedWindow, have_words, loss_of, marked_windows
from sentihop.reviews.training.fitting.patterns import made_up
from sentihop.training.run import DIVERGED_LOSS

PIECES_AN_OPINION = 16  # about; it only scales the loss


class OpinionSplits(NamedTuple):
    train: Reviews
    validation: Reviews
    start: Model | None = None  # the model to adapt; its `pretrained` and `rank` must be the plan's


class OpinionPlan(NamedTuple):
    settings: GeneralSettings
    seed: int
    device: str = "cpu"
    is_large: bool = True  # for `run_all`


def fit(splits: OpinionSplits, plan: OpinionPlan) -> tuple[Model, list[float]]:
    """The last epoch's model, since the learning rate falls to zero, and each epoch's loss."""
    reviews, _, start = splits
    settings, seed, device = plan.settings, plan.seed, resolve_device(plan.device)
    transformer, cutter = open_base(settings.pretrained)
    torch.manual_seed(seed)
    network = Network(transformer, settings.rank)
    if start:
        network.restore(start.weights)
    network.to(device)
    opinions = all_opinions(reviews)
    is_thorough = have_words(opinions)
    given = [m for t in reviews for m in marked_windows(cutter.windows(t), reviews[t], is_thorough)]
    weights, bulletin = label_weights(opinions, settings.balance).to(device), Bulletin()

    def batches_of(epoch: int) -> list[tuple[str, list[MarkedWindow]]]:
        texts = made_up(opinions, settings.patterns, Random(f"{seed} {epoch}"))
        made = [m for new in texts for m in marked_windows(cutter.windows(new[0].text), new)]
        random = np.random.default_rng([seed, epoch])
        batches = _batches(given + made, settings.batch_size, random)
        title = f"general, seed {seed}, epoch {epoch + 1} of {settings.epochs}"
        return [(f"{title}: {at / len(batches):.0%} done", b) for at, b in enumerate(batches)]

    def batch_loss(step: tuple[str, list[MarkedWindow]]) -> Tensor:
        news, batch = step
        bulletin(news)
        states = (dropout(state, DROPOUT) for state in network([marked.window for marked in batch]))
        losses = [loss_of(network, *pair, weights) for pair in zip(states, batch, strict=True)]
        return torch.stack(losses).sum() * PIECES_AN_OPINION / settings.batch_size

    trained, losses = network.trained(), []
    held = nn.ParameterList(trained.values())
    for loss, _ in anneal(held, batches_of, batch_loss, settings.epochs, settings.learning_rate):
        losses.append(loss)
        if not loss < DIVERGED_LOSS:
            raise SentihopError(f"general diverged with seed {seed}. Lower its learning_rate.")
    halved = {name: w.numpy(force=True).astype(np.float16) for name, w in trained.items()}
    return Model(settings, halved, device=device), losses


def label_weights(opinions: Sequence[Opinion], balance: float) -> Tensor:
    """With a mean of 1 over the opinions. A very rare label counts as one in twenty."""
    counts = Counter(opinion.label for opinion in opinions)
    shares = torch.tensor([counts[label] + 1.0 for label in LABELS])
    shares /= shares.sum()
    weights = shares.clamp(min=0.05) ** -balance
    return weights / (weights @ shares)


def _batches(
    marked: list[MarkedWindow], pieces: int, random: np.random.Generator
) -> list[list[MarkedWindow]]:
    """In random order, each of windows that are alike in length."""
    shuffled = [marked[at] for at in random.permutation(len(marked))]
    batches = list(sorted_rows(np.array([len(m.window.ids) for m in shuffled]), pieces))
    return [[shuffled[row] for row in batches[at]] for at in random.permutation(len(batches))]
