import time


def wait_until(condition):
    """For what another process does. The limit only keeps a failure from hanging."""
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")
