"""Training the two lenses, from the common list and from opinions with categories."""

from collections.abc import Mapping, Sequence

import torch
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as logistic_loss
from torch.nn.functional import cross_entropy, normalize

from sentihop.core.settings import Settings
from sentihop.reviews.findings.summary import WHOLE
from sentihop.reviews.findings.themes.common_themes import (
    BRAND,
    PERSON,
    listed_problems,
    listed_themes,
)
from sentihop.reviews.findings.themes.space import NEAR, Lens, Lenses, Space
from sentihop.reviews.training.themes.domains import Labelled
from sentihop.reviews.training.themes.examples import (
    Examples,
    examples_of,
    in_other_languages,
    varied,
)

SCALE = 12  # from a cosine to a logit
SAME = 0.45  # the cosine at which two phrases are as likely of one theme as of two
UNLIKE = 0.45  # the base's cosine below which a phrase is unlike all those of an entry
BATCH = 128


class LensSettings(Settings):
    rank: PositiveInt
    steps: PositiveInt
    learning_rate: PositiveFloat
    noise: NonNegativeFloat  # the most of another phrase that is mixed into a listed one
    keep: NonNegativeFloat  # the weight of staying near the base's vectors


class Network(nn.Module):
    """A `Lens` that can learn. It starts as the plain one."""

    def __init__(self, plain: Lens, rank: int) -> None:
        super().__init__()
        size, self.entries = plain.centres.shape[1], plain.entries
        self.down = nn.Parameter(torch.randn(size, rank) / 4)
        self.up = nn.Parameter(torch.zeros(rank, size))
        self.centres = nn.Parameter(torch.tensor(plain.centres))

    def forward(self, vectors: Tensor) -> Tensor:
        return normalize(vectors + (vectors @ self.down).relu() @ self.up)

    def logits(self, vectors: Tensor) -> Tensor:
        """Of each entry, and last of none."""
        near = self(vectors) @ normalize(self.centres).T
        return nn.functional.pad(SCALE * (near - NEAR), (0, 1))

    def lens(self) -> Lens:
        """Rounded as it is shipped."""
        parts = (self.down, self.up, normalize(self.centres))
        down, up, centres = (part.detach().half().float().numpy() for part in parts)
        return Lens(down, up, centres, self.entries)


def fit_lenses(
    domains: Sequence[Sequence[Labelled]], plain: Space, settings: LensSettings
) -> Lenses:
    """`plain` has no trained lenses. Only the common list says which words are one problem."""
    topics = [topic for opinions in domains for topic, _ in opinions]
    things = sorted({topic.aspect for topic in topics if topic.aspect and topic.capital < 0})
    complaints = sorted({topic.words for topic in topics if topic.words and topic.is_complaint})
    labelled = [examples_of(opinions, plain) for opinions in domains]
    return Lenses(
        _fit(plain.lenses.themes, listed_themes(), things, labelled, plain, settings),
        _fit(plain.lenses.problems, listed_problems(), complaints, [], plain, settings),
    )


def _fit(
    start: Lens,
    listed: Mapping[str, str],
    unlabelled: Sequence[str],
    labelled: Sequence[Examples],
    plain: Space,
    settings: LensSettings,
) -> Lens:
    """Listed phrases draw to their entry, and any phrase keeps off those that it is unlike."""
    torch.manual_seed(0)
    network, entry_of = Network(start, settings.rank), varied(listed, unlabelled)
    if plain.is_multilingual:
        entry_of = in_other_languages(listed) | entry_of
    vectors, others = (torch.tensor(plain.base(list(texts))) for texts in (entry_of, unlabelled))
    entries = torch.tensor([start.entries.index(entry) for entry in entry_of.values()])
    nearest = torch.full((len(others), len(start.entries)), -1.0)
    nearest.scatter_reduce_(1, entries.expand(len(others), -1), others @ vectors.T, "amax")
    optimizer = torch.optim.AdamW(network.parameters(), settings.learning_rate)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, settings.steps)
    for step in range(settings.steps):
        rows, drawn = torch.randint(len(vectors), [BATCH]), torch.randint(len(others), [BATCH])
        other = others[drawn]
        mixed = normalize(vectors[rows] + settings.noise * torch.rand(BATCH, 1) * other)
        loss = cross_entropy(network.logits(mixed), entries[rows])
        wrong_odds = network.logits(other)[:, :-1].exp() * (nearest[drawn] < UNLIKE)
        loss += wrong_odds.sum(1).log1p().mean()
        loss += settings.keep * (1 - (network(other) * other).sum(1)).mean()
        if labelled:
            loss += _category_loss(network, labelled[step % len(labelled)])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return network.lens()


def _category_loss(network: Network, domain: Examples) -> Tensor:
    """Phrases of one theme draw together, and to its common entry. No others are verdicts."""
    rows = torch.multinomial(domain.weights, BATCH, replacement=True)
    vectors, themes, entries = domain.vectors[rows], domain.themes[rows], domain.entries[rows]
    no_parts = torch.tensor([network.entries.index(entry) for entry in (WHOLE, BRAND, PERSON)])
    logits, is_part = network.logits(vectors), ~torch.isin(entries, no_parts)
    loss = cross_entropy(logits, entries, ignore_index=-1, reduction="sum") / BATCH
    no_verdict = 1 - logits.softmax(1)[:, no_parts[0]]
    loss -= (no_verdict.clamp(1e-4).log() * (entries < 0)).mean()
    bent, themes = network(vectors[is_part]), themes[is_part]
    is_same = themes[:, None] == themes
    return loss + logistic_loss(SCALE * (bent @ bent.T - SAME), is_same.float())
