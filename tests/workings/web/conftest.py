"""Real servers on free loopback ports, and the people who call them."""

import csv
import html
import io
import re
import secrets
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property
from unittest import mock

import httpx
import pytest
import uvicorn
from argon2 import PasswordHasher
from classroom import Classroom
from kept_processes import keeping_workers
from waiting import until

from workings.common import times
from workings.course.accounts import links, passwords
from workings.course.accounts.staff import Member, Role, Staff
from workings.integrations import outbox_sender
from workings.store.course import Course
from workings.store.department import Department
from workings.web.application import create_app
from workings.web.department.application import DepartmentApp
from workings.web.department.courses import Courses
from workings.web.site import Site

PASSWORD = "simulated password"


class Caller(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, follow_redirects=True, timeout=60, trust_env=False, verify=False)

    @staticmethod
    def words(response):
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())

    @staticmethod
    def fields(response, name):
        return [html.unescape(each) for each in re.findall(f'name="{name}" value="([^"]*)"', response.text)]

    def read(self, path):
        return self.words(self.get(path).raise_for_status())

    def until(self, path, wanted):
        deadline = time.monotonic() + 60
        while not re.search(wanted, text := self.words(response := self.get(path))):
            assert time.monotonic() < deadline, text
            time.sleep(0.05)
        return response

    def upload(self, link, notebook, name="hw.ipynb"):
        return self.post(f"{link}/upload", files={"notebook": (name, notebook.encode())})

    def join(self, invitation, name=""):
        joined = self.post(invitation, data={"name": name, "password": PASSWORD})
        [self.csrf] = set(self.fields(joined, "csrf"))
        return self

    def do(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf, "page": secrets.token_hex(8), **fields}, files=files)

    def finish(self, job):
        return self.until(job.raise_for_status().url.path, "Finished|did not work")

    def export(self, form):
        job = self.finish(self.do("/staff/a/hw/export", format=form))
        return self.get(f"{job.url.path}/file").raise_for_status()

    def table(self, form):
        rows = csv.DictReader(io.StringIO(self.export(form).content.decode("utf-8-sig")))
        return {row["id"]: row for row in rows}


def listening(stack, port=0, prefix=""):
    listener = stack.enter_context(socket.create_server(("127.0.0.1", port)))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener, f"http://127.0.0.1:{listener.getsockname()[1]}{prefix}"


def run_on_a_thread(stack, app, listener):
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", lifespan="off"))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    stack.callback(thread.join)
    stack.callback(setattr, server, "should_exit", True)


class Served:
    """A classroom behind a server that runs on a thread of the tests."""

    def __init__(self, room, stack, public_url=None, prefix="", mail=None, port=0):
        self.room, self._stack = room, stack
        self.course = stack.enter_context(Course(room.course))
        listener, self.url = listening(stack, port, prefix)
        self.site = stack.enter_context(Site(public_url or self.url, self.course, mail))
        self.app = create_app(self.site)
        run_on_a_thread(stack, self.app, listener)
        self.web = self.caller()

    def caller(self):
        return self._stack.enter_context(Caller(self.url))

    def invitation(self, name, role=Role.TA):
        return f"/join/{self.site.services.staff.invite(Member(name, role))}"

    @cached_property
    def ta(self):
        return self.caller().join(self.invitation("Simulated TA"))

    @cached_property
    def instructor(self):
        return self.caller().join(self.invitation("Simulated Instructor", Role.INSTRUCTOR))

    def link(self, student, name="hw"):
        assignment = self.site.services.live.assignment(name)
        return f"/s/{links.tokens_of(assignment, assignment.students)[student]}"

    def upload(self, student, **changes):
        return self.web.upload(self.link(student), self.room.work(student, **changes))

    def attempts(self, student):
        return self.course.gradebook.attempts("hw", student)


class ServedDepartment:
    """A folder of courses behind a server that runs on a thread of the tests."""

    def __init__(self, folder, stack, prefix="", mail=None, port=0):
        self.folder, self._stack = folder, stack
        folder.mkdir(exist_ok=True)
        self.department = stack.enter_context(Department(folder))
        listener, self.url = listening(stack, port, prefix)
        self.courses = stack.enter_context(Courses(self.department, self.url, mail))
        self.app = DepartmentApp(self.courses)
        run_on_a_thread(stack, self.app, listener)
        self.web = self.caller()

    def caller(self, name=""):
        """Its paths start at the course with this name."""
        return self._stack.enter_context(Caller(f"{self.url}/{name}"))

    def _joined(self, name, course, who):
        token = Staff(course.gradebook).invite(Member(who, Role.INSTRUCTOR))
        return self.caller(name).join(f"/join/{token}")

    @cached_property
    def admin(self):
        return self._joined("admin", self.department.own, "Simulated Administrator")

    def instructor(self, name):
        with Course(self.folder / name) as course:
            return self._joined(name, course, "Simulated Instructor")


@contextmanager
def quick_server():
    """Cheap hashes and borrowed workers, for speed. The servers that `launch` starts have neither."""
    with (
        mock.patch.object(passwords, "HASHER", PasswordHasher(1, 8, 1)),
        keeping_workers(),
        ExitStack() as stack,
    ):
        yield stack


@pytest.fixture(scope="session")
def serving_department():
    @contextmanager
    def start(folder, **options):
        with quick_server() as stack:
            yield ServedDepartment(folder, stack, **options)

    return start


@pytest.fixture(scope="session")
def serving():
    @contextmanager
    def start(room, **options):
        with quick_server() as stack:
            yield Served(room, stack, **options)

    return start


@pytest.fixture(scope="session")
def original_room_of_five(tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("original"), size=5)


@pytest.fixture
def served(serving, original_room_of_five, tmp_path):
    with serving(original_room_of_five.copied_to(tmp_path)) as server:
        yield server


@pytest.fixture
def linked(eventually, served):
    """A server, and a platform whose course is connected to it."""
    # Imported late, as it sets Django up.
    from launching import platform_for

    with platform_for(served) as lms:
        yield served, lms


@pytest.fixture(scope="module")
def connected(serving, tmp_path_factory):
    """As `linked`, but shared by a module's tests."""
    from launching import platform_for

    with serving(Classroom(tmp_path_factory.mktemp("lti"), size=5)) as served, platform_for(served) as lms:
        yield served, lms


@pytest.fixture
def launch(tmp_path):
    """Starts `workings serve` as its own process. It has `output`, `url`, `invitation` and `web`."""
    with ExitStack() as stack:

        def start(*arguments):
            output = tmp_path / f"serve-{time.monotonic_ns()}.log"
            command = [sys.executable, "-m", "workings", "serve", *arguments, "--port", "0"]
            process = subprocess.Popen(
                command, stderr=(log := stack.enter_context(output.open("w"))), stdout=log
            )
            stack.callback(process.wait)
            stack.callback(process.terminate)
            while not re.search(r"(/join/\w+|new-login\.|practice only\.)\n", text := output.read_text()):
                assert process.poll() is None, output.read_text()
                time.sleep(0.05)
            process.output, process.url = output, re.search(r"http://[\d.]+:\d+", text)[0]
            process.invitation = next(iter(re.findall(r"http\S+/join/\w+", text)), None)
            process.web = stack.enter_context(Caller(process.url))
            return process

        yield start


@pytest.fixture
def eventually(monkeypatch):
    """Waits for a condition. Servers that start after this is asked for empty their outbox promptly."""
    monkeypatch.setattr(outbox_sender, "REST_SECONDS", 0.02)
    return until


class StoppedClock:
    """Stands in for `datetime` where the product reads the time. Jobs keep the real one."""

    def __init__(self):
        self.start = self.moment = datetime.now(UTC).replace(second=0, microsecond=0)

    def now(self, zone):
        # No two readings are the same, as with a real clock.
        self.moment += timedelta(microseconds=1)
        return self.moment

    def wait(self, **span):
        self.moment += timedelta(**span)

    def after(self, **span):
        """As a command takes it."""
        return f"{self.start + timedelta(**span):%Y-%m-%d %H:%M} UTC"

    def __getattr__(self, name):
        return getattr(datetime, name)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(times, "datetime", stopped := StoppedClock())
    return stopped
