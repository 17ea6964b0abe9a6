import numpy as np
import pytest
import torch

from sentihop.core.sequences import Sequences
from sentihop.models.base.batch import make_batch, shuffled_rows, sorted_rows
from sentihop.models.base.descent import descend
from sentihop.models.base.networks import Network, train_epochs
from tests.models import toy


def test_a_batch_worked_by_hand():
    sequences = Sequences.from_words(["abcde", "ba"], [1, 1], [3, 2], ["", *"abcde"])
    batch = make_batch(sequences, np.array([1, 0]))
    assert batch.ids.tolist() == [[2, 1, 0, 0, 0], [1, 2, 3, 4, 5]]
    assert batch.is_word.tolist() == [[1, 1, 0, 0, 0], [1, 1, 1, 1, 1]]
    assert batch.is_aspect.tolist() == [[0, 1, 0, 0, 0], [0, 1, 1, 0, 0]]
    assert batch.is_context.tolist() == [[1, 0, 0, 0, 0], [1, 0, 0, 1, 1]]
    assert batch.distance.tolist() == [[1, 0, 0, 0, 0], [1, 0, 0, 1, 2]]


@pytest.mark.parametrize(("count", "batch_size"), [(1, 8), (8, 8), (129, 8), (1000, 7)])
def test_an_epoch_has_every_example_once_and_one_short_batch_at_most(count, batch_size):
    random = np.random.default_rng(0)
    batches = shuffled_rows(random.integers(1, 60, count), batch_size, random)
    assert sorted(np.concatenate(batches)) == list(range(count))
    assert len(batches) == -(-count // batch_size)
    assert sum(len(rows) != batch_size for rows in batches) <= 1


def test_batches_need_little_padding_and_differ_between_epochs():
    random = np.random.default_rng(0)
    sizes = random.integers(1, 60, 1024)
    first, second = (shuffled_rows(sizes, 8, random) for _ in range(2))
    assert sum(8 * sizes[rows].max() for rows in first) < 1.1 * sizes.sum()
    assert not set(map(frozenset, first)) & set(map(frozenset, second))


def test_batches_for_prediction_are_bounded_but_for_one_overlong_text():
    batches = sorted_rows(np.array([3, 50, 5, 4, 2, 3]), max_words=10)
    assert [rows.tolist() for rows in batches] == [[1], [2, 3], [0, 5, 4]]


# Each of an epoch's eight steps takes 1 from the weight.
AVERAGES = pytest.mark.parametrize(("average", "expected"), [(False, [-8, -16]), (True, [-6, -14])])


@AVERAGES
def test_sgd_gives_an_epochs_last_weights_or_the_mean_of_every_fourth_step(average, expected):
    settings = toy.settings("context_avg", batch_size=1, learning_rate=1.0, average=average)
    start = {"w": np.zeros(1)}
    epochs = descend(start, lambda *_: (0.0, {"w": np.ones(1)}), settings, toy.training_data())
    assert [weights["w"].item() for _, weights in epochs] == expected


@AVERAGES
def test_the_torch_loop_averages_likewise(average, expected):
    class Countdown(Network):
        def forward(self, batch):
            return self.w.expand(1, 3)

        def step(self):
            self.w.data -= 1

    data = toy.training_data()
    network = Countdown(data.inputs.vectors)
    network.w = torch.nn.Parameter(torch.zeros(1))
    settings = toy.settings("lstm", batch_size=1, average=average)
    epochs = train_epochs(network, [network], settings, data, data.inputs.sequences.lengths)
    assert [weights["w"].item() for _, weights in epochs] == expected
