"""ContextAVG, the memory network without attention."""

from sentihop.models.base.descent import DescentSettings
from sentihop.models.base.family import Family, Variant

FAMILY = Family(
    name="context_avg",
    settings=DescentSettings,
    variants={"context_avg": Variant("ContextAVG")},
    is_from_paper=True,
)
