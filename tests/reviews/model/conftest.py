import pytest

from sentihop.core.threads import one_thread
from sentihop.models.encoder.pretrained import pin
from tests.reviews.model.reviews import trained
from tests.tiny_encoder import save_tiny_encoder


@pytest.fixture(autouse=True)
def on_one_thread():
    with one_thread():
        yield


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return save_tiny_encoder(tmp_path_factory.mktemp("bases") / "bert", "bert", hidden_size=32)


@pytest.fixture(scope="session")
def run(bert):
    with one_thread():
        return trained(bert)


@pytest.fixture
def bundle(run, bert, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIHOP_BASE", str(bert))
    run.bundle("opinions", "en", pin(str(bert)).name).save(tmp_path / "model")
    return tmp_path / "model"
