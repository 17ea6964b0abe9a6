"""The base of all settings: frozen, strictly typed, and closed to unknown keys."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from sentihop.errors import SentihopError


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def parse(cls, values: object, file: str, block: str = "") -> Self:
        """Validate the values that stand in `file` under `block`, naming each faulty key."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            faults = []
            for fault in error.errors():
                key = ".".join(str(part) for part in (block, *fault["loc"]) if part != "")
                if fault["type"] == "extra_forbidden":
                    faults.append(f"{key} is not a known key. Correct its spelling or remove it.")
                elif fault["type"] == "missing":
                    faults.append(f"{key} is missing. Add it.")
                else:
                    reason = fault["msg"].removeprefix("Value error, ")
                    faults.append(f"{key or 'its content'} is {fault['input']!r}. {reason}.")
            raise SentihopError("\n".join(f"{file}: {fault}" for fault in faults)) from None
