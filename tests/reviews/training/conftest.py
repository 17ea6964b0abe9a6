import pytest

from sentihop.core.threads import one_thread


@pytest.fixture(scope="module", autouse=True)
def on_one_thread():
    """A tiny model's threads would spend most of their time waiting for each other."""
    with one_thread():
        yield
