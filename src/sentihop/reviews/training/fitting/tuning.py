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
from sentihop.reviews.model import LABELS, VARIANT, GeneralSettings
from sentihop.reviews.model.network import Network, open_base
from sentihop.reviews.model.scores import Reviews
from sentihop.reviews.training.fitting.lessons import Lesson
from sentihop.reviews.training.fitting.loss import loss_of
from sentihop.reviews.training.fitting.patterns import made_up
from sentihop.reviews.training.fitting.remixing import remixed
from sentihop.reviews.training.fitting.targets import MarkedWindow, Targets, targets_of
from sentihop.training.run import DIVERGED_LOSS

PIECES_AN_OPINION = 16  # about; it only scales the loss


class OpinionSplits(NamedTuple):
    train: Sequence[Lesson]
    validation: Reviews
    start: Model | None = None  # the model to adapt; its `pretrained` and `rank` must be the plan's


class OpinionPlan(NamedTuple):
    settings: GeneralSettings
    seed: int
    device: str = "cpu"
    remixed: float = 0  # the share of texts that each epoch cuts and joins anew
    name: str = VARIANT  # in messages
    is_large: bool = True  # for `run_all`


class Styles(nn.Module):
    """A layer before the heads for each other way to mark spans. It takes up what that way does
    differently, so that the heads keep to one. The saved model has none of these layers."""

    def __init__(self, names: set[str], size: int) -> None:
        super().__init__()
        self.layers = nn.ModuleDict({name: nn.Linear(size, size) for name in sorted(names - {""})})
        for weight in self.parameters():
            nn.init.zeros_(weight)

    def forward(self, states: Tensor, styles: Sequence[str], windows: Tensor) -> Tensor:
        """`styles` has each window's, and `windows` each word's window."""
        for name, layer in self.layers.items():
            is_its = states.new_tensor([style == name for style in styles])[windows, None]
            states = states + is_its * layer(states)
        return states


def fit(splits: OpinionSplits, plan: OpinionPlan) -> tuple[Model, list[float]]:
    """The last epoch's model, since the learning rate falls to zero, and each epoch's loss."""
    lessons, _, start = splits
    settings, seed, device = plan.settings, plan.seed, resolve_device(plan.device)
    transformer, cutter = open_base(settings.pretrained)
    torch.manual_seed(seed)
    network = Network(transformer, settings.rank)
    if start:
        network.restore(start.weights)
    network.to(device)
    styles = Styles({lesson.style for lesson in lessons}, transformer.config.hidden_size).to(device)
    opinions = [o for lesson in lessons for o in lesson.opinions if lesson.is_to_be_found(o)]
    own = [o for lesson in lessons if not lesson.style for o in lesson.opinions]
    weights, bulletin = label_weights(opinions, settings.balance), Bulletin()

    def batches_of(epoch: int) -> list[tuple[str, list[MarkedWindow]]]:
        random = Random(f"{seed} {epoch}")
        drawn = [lesson for lesson in lessons if random.random() < lesson.chance]
        texts = [*remixed(drawn, plan.remixed, random), *made_up(own, settings.patterns, random)]
        marked = [MarkedWindow(part, new) for new in texts for part in cutter.windows(new.text)]
        batches = _batches(marked, settings.batch_size, np.random.default_rng([seed, epoch]))
        title = f"{plan.name}, seed {seed}, epoch {epoch + 1} of {settings.epochs}"
        return [(f"{title}: {at / len(batches):.0%} done", b) for at, b in enumerate(batches)]

    def batch_loss(step: tuple[str, list[MarkedWindow]]) -> Tensor:
        news, batch = step
        bulletin(news)
        targets = Targets(*(torch.as_tensor(a, device=device) for a in targets_of(batch, weights)))
        states = dropout(network([window for window, _ in batch]), DROPOUT)
        states = styles(states, [lesson.style for _, lesson in batch], targets.windows)
        return loss_of(network, states, targets) * PIECES_AN_OPINION / settings.batch_size

    trained, losses = network.trained(), []
    held = nn.ParameterList([*trained.values(), *styles.parameters()])
    for loss, _ in anneal(held, batches_of, batch_loss, settings.epochs, settings.learning_rate):
        losses.append(loss)
        if not loss < DIVERGED_LOSS:
            raise SentihopError(f"{plan.name} diverged with seed {seed}. Lower its learning_rate.")
    halved = {name: w.numpy(force=True).astype(np.float16) for name, w in trained.items()}
    return Model(settings, halved, device=device), losses


def label_weights(opinions: Sequence[Opinion], balance: float) -> list[float]:
    """With a mean of 1 over the opinions. A very rare label counts as one in twenty."""
    counts = Counter(opinion.label for opinion in opinions)
    shares = np.array([counts[label] + 1.0 for label in LABELS])
    shares /= shares.sum()
    weights = shares.clip(min=0.05) ** -balance
    return (weights / (weights @ shares)).tolist()


def _batches(
    marked: list[MarkedWindow], pieces: int, random: np.random.Generator
) -> list[list[MarkedWindow]]:
    """In random order, each of windows that are alike in length."""
    shuffled = [marked[at] for at in random.permutation(len(marked))]
    batches = list(sorted_rows(np.array([len(m.window.ids) for m in shuffled]), pieces))
    return [[shuffled[row] for row in batches[at]] for at in random.permutation(len(batches))]
