"""What a run learns from: the corpora, each in its share, and the written sentences."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from sentihop.core.settings import Settings
from sentihop.reviews.model.scores import Reviews
from sentihop.reviews.training.corpora import CORPORA
from sentihop.reviews.training.fitting.lessons import Lesson, partial_lessons
from sentihop.reviews.training.fitting.markup import lesson_of

SENTENCES = Path(__file__).with_name("sentences")
WRITTEN = sorted(file.stem for file in SENTENCES.glob("*.txt"))
Share = Annotated[float, Field(ge=0, le=1)]


class Mixture(Settings):
    """The keys of a model's block in optional/params.yaml that its bundle does not need."""

    seeds: PositiveInt
    language: str
    train: Annotated[list[str], Field(min_length=1)]  # names of corpora
    validation: Annotated[list[str], Field(min_length=1)]
    shares: dict[str, Share]  # of a corpus's texts, which each epoch draws anew; by default all
    remixed: Share  # of the texts, which each epoch cuts and joins anew
    written: dict[str, NonNegativeInt]  # how often an epoch reads each file of written texts
    doubtful_weight: Share  # of finding nothing in a sentence that may hold an unmarked opinion

    @field_validator("written")
    @classmethod
    def _are_files(cls, written: dict[str, int]) -> dict[str, int]:
        if unknown := sorted(written.keys() - set(WRITTEN)):
            raise ValueError(f"{unknown[0]} is none of {', '.join(WRITTEN)}")
        return written

    def lessons(self, corpora: Mapping[str, Reviews]) -> list[Lesson]:
        published = [
            lesson._replace(
                style=CORPORA[name].style,
                marks_aspects=CORPORA[name].marks_aspects,
                chance=self.shares.get(name, 1),
            )
            for name, reviews in corpora.items()
            for lesson in partial_lessons(reviews, CORPORA[name].language)
        ]
        written = (written_lessons(name) * times for name, times in self.written.items())
        lessons = chain(published, *written)
        return [lesson._replace(doubtful_weight=self.doubtful_weight) for lesson in lessons]


def written_lessons(name: str) -> list[Lesson]:
    """Model-written, model-labelled texts of kinds that the corpora lack or leave unmarked."""
    lines = (SENTENCES / f"{name}.txt").read_text("utf-8").splitlines()
    return [lesson_of(line) for line in lines if not line.startswith("#")]
