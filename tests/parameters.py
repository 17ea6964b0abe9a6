"""tests/params.yaml, with the block of any family that was added to this checkout since."""

from pathlib import Path

from ruamel.yaml import YAML

from sentihop.core.parameters import read_params
from sentihop.models.base.family import all_variants, family_of
from sentihop.project.params_file import set_params
from sentihop.training.run import Plan

ROOT, FIXED = Path(__file__).parent.parent, Path(__file__).with_name("params.yaml")
PARAMS = YAML(typ="safe").load(FIXED)
COMPARED = all_variants()
_NEW = {family.block_of(name) for name, family in COMPARED.items()} - {None, *PARAMS}
_THEIRS = read_params(ROOT / "params.yaml") if _NEW else {"variants": {}}
ADDED = {block: _THEIRS[block] for block in _NEW}
_LISTED = {
    key: names for key, names in _THEIRS["variants"].items() if key not in PARAMS["variants"]
}
PARAMS |= ADDED | {"variants": PARAMS["variants"] | _LISTED}
# Those that tests know the workings of. The tests of every variant also cover any that were added.
KNOWN = [name for name, family in COMPARED.items() if family.block_of(name) not in ADDED]


def write_params(path):
    path.write_bytes(FIXED.read_bytes())
    set_params(path, ADDED | {f"variants.{key}": names for key, names in _LISTED.items()})
    return path


def settings_of(variant, params=PARAMS, **changes):
    return family_of(variant).settings_of(variant, params, **changes)


def plan_of(variant, settings, seed, device="cpu"):
    return Plan(family_of(variant), variant, settings, seed, device)
