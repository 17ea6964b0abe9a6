import pytest

import sentihop
from sentihop.core.threads import one_thread
from tests.predict.bundles import FORMAT_1


@pytest.fixture(scope="module", autouse=True)
def on_one_thread():
    with one_thread():
        yield


@pytest.fixture(scope="session")
def model():
    return sentihop.load(FORMAT_1)
