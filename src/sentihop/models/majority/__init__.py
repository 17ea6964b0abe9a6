"""The majority baseline."""

from sentihop.core.settings import Settings
from sentihop.models.base.family import Family, Variant, never

FAMILY = Family(
    name="majority",
    settings=Settings,
    variants={"majority": Variant("Majority")},
    tasks=("aspect", "sentence"),
    is_from_paper=True,
    needs_vectors=never,
    uses_device=False,
)
