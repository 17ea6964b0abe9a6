"""Every variant. Families are imported only when used, so a stage loads just its own."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from sentihop.errors import SentihopError
from sentihop.settings import Settings


class Variant(NamedTuple):
    family: str  # its folder under models/
    block: str | None  # its block of parameters
    fixed: Mapping[str, Any] = {}  # the settings that make it this variant


VARIANTS = {
    "majority": Variant("majority", None),
    "svm": Variant("svm", "svm"),
    "lstm": Variant("lstm", "lstm", {"architecture": "lstm"}),
    "tdlstm": Variant("lstm", "tdlstm", {"architecture": "tdlstm"}),
    "tdlstm_att": Variant("lstm", "tdlstm_att", {"architecture": "tdlstm_att"}),
    "context_avg": Variant("context_avg", "context_avg"),
    "memnet": Variant("memnet", "memnet", {"location": "none"}),
    "memnet_loc1": Variant("memnet", "memnet", {"location": "model1"}),
    "memnet_loc2": Variant("memnet", "memnet", {"location": "model2"}),
    "memnet_loc3": Variant("memnet", "memnet", {"location": "model3"}),
    "memnet_loc4": Variant("memnet", "memnet", {"location": "model4"}),
    "memnet_loc4_linear": Variant("memnet", "memnet", {"location": "model4_linear"}),
    "cnn": Variant("cnn", "cnn"),
    "cnn_glove": Variant("cnn", "cnn_glove", {"learned_embeddings": None}),
    "compact": Variant("compact", "compact"),
    "encoder": Variant("encoder", "encoder"),
}
# It finds aspects and judges none, so it is no row of the comparison. It is saved like a variant.
EXTRACTOR = "extractor"


def variant_named(name: str) -> Variant:
    if name == EXTRACTOR:
        return Variant(EXTRACTOR, EXTRACTOR)
    if name not in VARIANTS:
        raise SentihopError(f"{name!r} is not a variant. Choose from {', '.join(VARIANTS)}.")
    return VARIANTS[name]


def family_of(variant: str) -> ModuleType:
    """The module with the variant's `fit` and `predict`."""
    return import_module(f"sentihop.models.{variant_named(variant).family}.model")


def settings_class(variant: str) -> type[Settings]:
    return import_module(f"sentihop.models.{variant_named(variant).family}.settings").FamilySettings


def variant_settings(
    variant: str, blocks: Mapping[str, Any], file: str, **changes: Any
) -> Settings:
    """A variant's settings, from its block among `blocks`, the shared `hops`, and any changes."""
    family, block, fixed = variant_named(variant)
    values = blocks.get(block) if block else {}
    if not isinstance(values, dict):
        raise SentihopError(f"{file}: the block {block} is missing. Add it, with its settings.")
    implied = {**fixed, **({"hops": blocks.get("hops")} if family == "memnet" else {})}
    if clashes := sorted(values.keys() & implied.keys()):
        raise SentihopError(f"{file}: {block}.{clashes[0]} is not a known key. Remove it.")
    return settings_class(variant).parse({**values, **implied, **changes}, file, block or "")
