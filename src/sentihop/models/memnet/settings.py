"""The settings of the memory network."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from sentihop.models.base.descent import DescentSettings

Hops = Annotated[int, Field(ge=1, le=50)]
Location = Literal["none", "model1", "model2", "model3", "model4", "model4_linear"]


class FamilySettings(DescentSettings):
    hops: Hops
    location: Location
    farthest: PositiveInt  # in models 3 and 4, all greater distances share this one's vector

    @property
    def is_gated(self) -> bool:
        return self.location in ("model4", "model4_linear")

    @property
    def learns_locations(self) -> bool:
        return self.is_gated or self.location == "model3"
