"""The base of all settings: frozen, strictly typed, and closed to unknown keys.

The receipts name by its hash what is too large to copy: word vectors, and the parser.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sentihop.core.errors import SentihopError


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def parse(cls, values: object, file: str, block: str = "") -> Self:
        """Validate the values that stand in `file` under `block`, naming each faulty key."""
        if faults := cls.faults(values, block):
            raise faults_in(file, faults)
        return cls.model_validate(values)

    @classmethod
    def faults(cls, values: object, block: str = "", outside: Collection[str] = ()) -> list[str]:
        """A sentence for each fault. The keys in `outside` stand at the top, not in the block."""
        try:
            cls.model_validate(values)
        except ValidationError as error:
            return [_worded(fault, block, outside) for fault in error.errors()]
        return []


def faults_in(file: str, faults: Iterable[str]) -> SentihopError:
    return SentihopError("\n".join(f"{file}: {fault}" for fault in dict.fromkeys(faults)))


def _worded(fault: Mapping[str, Any], block: str, outside: Collection[str]) -> str:
    place = fault["loc"] if fault["loc"] and fault["loc"][0] in outside else (block, *fault["loc"])
    key = ".".join(str(part) for part in place if part != "")
    if fault["type"] == "extra_forbidden":
        return f"{key} is not a known key. Correct its spelling or remove it."
    if fault["type"] == "missing":
        return f"{key} is missing. Add it."
    reason = fault["msg"].removeprefix("Value error, ")
    return f"{key or 'its content'} is {fault['input']!r}. {reason}."


class Receipt(Settings):
    name: str
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]  # of the source's file
    words: int
    dimension: int
    source: str  # the `vectors` parameter: en_core_web_lg, sample, a path or a URL


class ParserReceipt(Settings):
    name: str
    sha256: str
