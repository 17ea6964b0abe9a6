"""Each finished epoch of a run, on disk, so that an interruption loses at most one."""

from collections.abc import Iterator
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch.optim import Optimizer

from sentihop.core.drafts import draft_of
from sentihop.core.errors import SentihopError

Tensors = dict[str, torch.Tensor]


def save(folder: Path, epoch: int, loss: float, weights: Tensors, optimizer: Optimizer) -> None:
    """Every epoch's weights stay, since validation may yet pick any."""
    state = optimizer.state_dict()["state"]
    moments = {f"{i}.{name}": value for i in state for name, value in state[i].items()}
    _write(folder / f"optimizer-{epoch}.safetensors", moments)
    # This file comes second, and marks the epoch as done.
    numbers = {"loss": torch.tensor(loss, dtype=torch.float64), **weights}
    _write(folder / f"epoch-{epoch}.safetensors", numbers)
    (folder / f"optimizer-{epoch - 1}.safetensors").unlink(missing_ok=True)


def restore(folder: Path, optimizer: Optimizer) -> Iterator[tuple[float, Tensors]]:
    """The loss and weights of each finished epoch. The optimizer is left as after the last."""
    done = 0
    while (path := folder / f"epoch-{done + 1}.safetensors").is_file():
        weights, done = _read(path), done + 1
        yield weights.pop("loss").item(), weights
    if done:
        state: dict[int, Tensors] = {}
        for key, value in _read(folder / f"optimizer-{done}.safetensors").items():
            index, name = key.split(".")
            state.setdefault(int(index), {})[name] = value
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})


def _write(path: Path, tensors: Tensors) -> None:
    try:
        with draft_of(path) as draft:
            save_file({name: value.detach().contiguous() for name, value in tensors.items()}, draft)
    except (OSError, SafetensorError) as error:
        raise SentihopError(f"{path} cannot be written ({error}). Is the disk full?") from None


def _read(path: Path) -> Tensors:
    try:
        return load_file(path)
    except (OSError, SafetensorError):
        raise SentihopError(
            f"{path} is missing or damaged. Delete {path.parent}, and the run starts afresh."
        ) from None
