"""The hashes of what optional results were made from.

DVC stops watching a stage that is switched off, so its results carry these themselves.
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from stages.files import PARAMS

OPTIONAL = "data/optional"  # apart from `results`, so that switching one on reruns no scoring


def hashes_of(inputs: Iterable[str], params: dict[str, Any]) -> dict[str, str | None]:
    """An input is a file, a folder of code, or `params.yaml:KEY`. One that is gone has None."""
    contents = {name: _content(name, params) for name in inputs}
    return {name: c if c is None else sha256(c).hexdigest() for name, c in contents.items()}


def _content(name: str, params: dict[str, Any]) -> bytes | None:
    file, _, key = name.partition(":")
    if file == PARAMS:
        return json.dumps(params.get(key), sort_keys=True).encode()
    path = Path(name)
    if path.is_dir():
        return b"".join(p.name.encode() + p.read_bytes() for p in sorted(path.glob("*.py")))
    return path.read_bytes() if path.is_file() else None
