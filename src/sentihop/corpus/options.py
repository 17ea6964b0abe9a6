"""How a dataset is read and split. Apart from the code, so that checking it needs no pandas."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from sentihop.core.settings import Settings

Format = Literal[
    "semeval", "three_line", "triplets", "tagged", "arts",
    "csv", "tsv", "jsonl", "json", "excel", "parquet", "text",
]  # fmt: skip
Share = Annotated[float, Field(gt=0, lt=1)]


class ReadOptions(Settings):
    """`datasets.NAME.reading`, and the commands' options. What is not given is recognised."""

    # Column names. An empty name means that the file has no such column.
    text: str | None = None
    aspect: str | None = None
    label: str | None = None
    start: str | None = None
    end: str | None = None

    format: Format | None = None
    sheet: str | None = None
    no_header: bool = False  # the columns are then named column_1, column_2 and so on
    encoding: str | None = None  # only needed beyond UTF-8, UTF-16 and the Latin code pages
    ignore_case: bool = False  # when checking offsets; a search without offsets always does

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode("utf_8" if name is None else name)
        except LookupError:
            raise ValueError("Give the name of an encoding, such as cp1251 or shift_jis") from None
        return name


class SplitSettings(Settings):
    validation: Share
    test: Share
    seed: Annotated[int, Field(ge=0)]

    @model_validator(mode="after")
    def _leaves_training_data(self) -> Self:
        if self.validation + self.test >= 1:
            raise ValueError("The two shares should add up to less than 1")
        return self


def spelled(key: str, value: str = "") -> str:
    """An option as a message names it: both on the command line and in params.yaml."""
    is_column = key in ("text", "aspect", "label", "start", "end")
    flag = f"--{key}-column" if is_column else f"--{key.replace('_', '-')} {value}".rstrip()
    return f"{flag} (in params.yaml, reading.{key})"
