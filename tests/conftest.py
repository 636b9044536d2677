import gc

import pytest
from classroom import Classroom


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def pytest_collection_finish():
    # Thousands of tests and their libraries last for the whole run, so the collector need not walk them.
    gc.freeze()
    gc.set_threshold(20_000)
