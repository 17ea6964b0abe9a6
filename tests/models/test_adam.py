"""Our Adam, against the classes of `torch.optim`."""

import pytest
import torch
from torch.nn.functional import embedding

from sentihop.models.base.adam import Adam, SparseAdam

PAIRS = {
    "plain": (lambda w: Adam(w, 0.1), lambda w: torch.optim.Adam(w, 0.1, fused=True)),
    "l2": (
        lambda w: Adam(w, 0.1, 0.3),
        lambda w: torch.optim.Adam(w, 0.1, weight_decay=0.3, fused=True),
    ),
    "decoupled": (
        lambda w: Adam(w, 0.1, decay=0.3),
        lambda w: torch.optim.AdamW(w, 0.1, weight_decay=0.3, fused=True),
    ),
    "sparse": (lambda w: SparseAdam(w, 0.1), lambda w: torch.optim.SparseAdam(w, 0.1)),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_the_steps_are_torchs_to_the_bit(kind):
    start = torch.randn(6, 19, generator=torch.Generator().manual_seed(0))
    ours, theirs = (start.clone().requires_grad_() for _ in range(2))
    our_adam, their_adam = PAIRS[kind][0]([ours]), PAIRS[kind][1]([theirs])
    for rows in ([0, 1, 2], [2, 4], [0], [1, 2, 5]):  # row 0 is the padding
        ours.grad = theirs.grad = None
        for table, optimizer in ((ours, our_adam), (theirs, their_adam)):
            read = embedding(torch.tensor(rows), table, padding_idx=0, sparse=kind == "sparse")
            read.sin().sum().backward()
            optimizer.step()
        assert torch.equal(ours, theirs)
    assert not torch.equal(ours, start)
