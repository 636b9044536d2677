"""The used courses that each release has frozen in tests/fixtures, and what their tests share."""

import html
import json
import re
import shutil
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from classroom import run
from starlette.testclient import TestClient

from workings import api
from workings.store.course import Course
from workings.web.application import create_app
from workings.web.site import Site

_URL = "http://127.0.0.1"


class Release:
    def __init__(self, name):
        self.folder = Path(__file__).parents[1] / "fixtures" / f"release-{name}"

    @cached_property
    def tokens(self):
        return json.loads((self.folder / "tokens.json").read_bytes())

    def copy_to(self, folder):
        return shutil.copytree(self.folder / "course", folder / "course")

    def link(self, name, student):
        return f"/s/{self.tokens[name][student]}"

    def log_in(self, web, name):
        return web.post("/login", data={"name": name, "password": self.tokens["password"]})


@contextmanager
def client_for(course):
    with Course(course) as opened, Site(_URL, opened) as site, TestClient(create_app(site), _URL) as client:
        yield client


def reported(course, name):
    """The students of the report that is in the course's folder."""
    return json.loads((course / name / "reports" / "grades.json").read_bytes())["students"]


def scores(course, name):
    return {each["id"]: (each["score"], each["pending"]) for each in api.open_course(course).grades(name)}


def history(course):
    return run("history", course, "--json", "--last", 1000).lines


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.raise_for_status().text)).split())
