import os

import pytest

from workings.autograder.sandbox.runner import Sandbox


def require_isolation(sandbox=None):
    """Skips the test where code cannot be isolated. In CI that would hide a broken guard, so it fails."""
    with Sandbox() as own:
        why = (sandbox or own).why_no_isolation()
    if why:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no isolation here: {why}")
