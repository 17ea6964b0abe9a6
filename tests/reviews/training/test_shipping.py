from pathlib import Path

import pytest

from optional.stages.ship_general import MAX_BYTES, ship
from sentihop import SentihopError
from sentihop.core.files import read_json, write_json
from sentihop.reviews.model.bundles import SHIPPED, open_bundle

RESULTS = Path(__file__).parents[3] / "reports/optional"


def shipped(root, corpus="home", base="maker/small@abc", size=10):
    write_json(root / "bundle/config.json", {"settings": {"pretrained": base}})
    (root / "bundle/weights.safetensors").write_bytes(bytes(size))
    write_json(root / "package/old.json", {})
    ship(root / "bundle", ["tsa_md", corpus], root / "package")
    return root / "package"


def test_the_bundle_replaces_the_old_one_and_gets_its_credits(tmp_path):
    folder = shipped(tmp_path)
    assert {f.name for f in folder.iterdir()} == {"config.json", "weights.safetensors", "NOTICE"}
    notice = (folder / "NOTICE").read_text()
    assert "TSA-MD: Toledo-Ronen et al. 2022; Apache-2.0" in notice
    assert "maker/small@abc" in notice


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"corpus": "aste_laptop"}, "ASTE-V2 laptop.*research only"),
        ({"base": "folder@abc"}, "nobody can download its base"),
        ({"size": MAX_BYTES}, "over 9,500,000"),
    ],
)
def test_a_refusal_leaves_the_package_as_it_was(tmp_path, change, message):
    with pytest.raises(SentihopError, match=message):
        shipped(tmp_path, **change)
    assert [file.name for file in (tmp_path / "package").iterdir()] == ["old.json"]


@pytest.mark.parametrize("model", ["general", "multilingual"])
def test_the_shipped_bundle_is_the_one_that_the_card_describes(model):
    folder, facts = SHIPPED / model, read_json(RESULTS / model / "model.json")
    open_bundle(folder)  # holds the weights to the checksum
    assert read_json(folder / "config.json")["checksum"] == facts["checksum"]
