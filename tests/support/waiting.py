"""Waits for what another thread or process does."""

import time


def until(condition):
    """The condition's first true value. It is asked less and less often, as asking takes the CPU too."""
    deadline, pause = time.monotonic() + 90, 0.005
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
        pause = min(1.5 * pause, 0.05)
    return found
