import gc
import os
import shutil
import sqlite3
import warnings
from contextlib import suppress
from functools import cache
from unittest import mock

import pytest
import typer.main
from classroom import Classroom
from kept_processes import keeping_hosts

from workings.autograder.otter import packing
from workings.reports.exports.paper import BROWSER_SETTING, find_browser
from workings.store.sqlite import database

_BROWSER = find_browser()
# It draws the same pages with less work. Tests of the browser's own rules on cookies start the whole one.
_LIGHT_BROWSER = None if os.environ.get(BROWSER_SETTING) else shutil.which("chromium-headless-shell")
_NO_BROWSER = f"The browser tests are skipped: no Chromium was found. Install it, or set {BROWSER_SETTING}."


class _UnsyncedConnection(database.Connection):
    """Does not wait for the disk, which matters only if the power is cut."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        # A damaged file is left for the product's own first statement to find.
        with suppress(sqlite3.Error):
            self.execute("PRAGMA synchronous = OFF")


@pytest.fixture(scope="session", autouse=True)
def shared_set_up():
    with (
        # Typer would build every command afresh each time that a test runs one.
        mock.patch.object(typer.main, "get_command", cache(typer.main.get_command)),
        # Every otter zip holds the same wheel.
        mock.patch.object(packing, "build_wheel", cache(packing.build_wheel)),
        mock.patch.object(database, "Connection", _UnsyncedConnection),
        keeping_hosts(),
    ):
        yield


@pytest.fixture(scope="module", autouse=True)
def caches_frozen():
    """What outlasts a module is in the product's caches, which later collections need not walk."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture
def no_diagnosis(monkeypatch):
    """For a test that marks thousands of wrong answers and reads no diagnosis, which changes no mark."""
    monkeypatch.setattr("workings.autograder.marking.engine._diagnose", lambda *_: None)


@pytest.fixture(scope="session")
def original_room(tmp_path_factory):
    """What `room` copies for each test. A module may have its own."""
    return Classroom(tmp_path_factory.mktemp("original"))


@pytest.fixture
def room(original_room, tmp_path):
    return original_room.copied_to(tmp_path)


@pytest.fixture(scope="module")
def browser():
    # Playwright holds this thread's event loop, which other modules' tests need, so it cannot last longer.
    from browsing import CHEAPER, chromium

    with chromium(*CHEAPER, program=_LIGHT_BROWSER) as started:
        yield started


@pytest.fixture
def page(browser):
    """As wide as a phone. An error in a script fails the test."""
    from browsing import PHONE

    faults = []
    with browser.new_context(viewport=PHONE) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        yield context.new_page()
    assert not faults


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_collection_modifyitems(items):
    """Files with a long test are dealt first, so that no core is left idle at the end."""
    first = {item.path for item in items if any(map(item.get_closest_marker, ("slow", "browser")))}
    items.sort(key=lambda item: item.path not in first)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    is_marked = item.get_closest_marker("browser")
    if is_marked and not _BROWSER:
        # A quiet run prints warnings, but not the reasons for skips.
        warnings.warn(_NO_BROWSER, stacklevel=1)
        pytest.skip(_NO_BROWSER)
    # Only a marked test can find Chromium, so no other starts it by exporting sheets to print.
    os.environ[BROWSER_SETTING] = _BROWSER if is_marked else "no-such-browser"


def pytest_xdist_auto_num_workers():
    # Many tests wait for a browser, a server or a time limit, so one more than the cores keeps them all busy.
    return min((os.cpu_count() or 1) + 1, 8)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    # Thousands of tests and their libraries last for the whole run, so the collector need not walk them.
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(300_000)
        gc.enable()
