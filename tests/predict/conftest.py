import pytest

import sentihop
from tests.predict.bundles import FORMAT_1


@pytest.fixture(scope="session")
def model():
    return sentihop.load(FORMAT_1)
