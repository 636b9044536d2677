"""Grading on a real Dask cluster, from a machine that cannot isolate code itself."""

import json
import shutil
import socket
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from classroom import PLAIN, Classroom, run
from dask_cluster import dask_cluster
from isolation import require_isolation
from trips import DataClassroom
from waiting import until

from workings import api
from workings.autograder.sandbox import runner
from workings.autograder.sandbox.cluster import cluster_sandbox, connection
from workings.autograder.sandbox.launch import NoIsolation
from workings.common.times import now
from workings.course.submissions.submitting import submit_notebook
from workings.jobs import code_runner
from workings.store.assignment import Assignment
from workings.store.course import Course


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    require_isolation()
    with dask_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_workers(2)
        yield cluster


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(cluster_sandbox, "_SECONDS_FOR_FIRST_WORKERS", 0)


def refuse_isolation(monkeypatch):
    def refuse(*_):
        raise NoIsolation("it needs Linux")

    monkeypatch.setattr(runner, "Host", refuse)


def slow_room(folder, size):
    """Every third student's second answer raises an error, so the marks are 1, 2, 2, 1 and so on."""
    room = Classroom(folder, size, PLAIN)
    for number in range(size):
        width, height = room.sides(student := f"{number + 1:03}")
        area = f"__import__('time').sleep(0.4) or int({width} * {height})"
        half = f"float(q1_area) / {2 if number % 3 else 0}"
        room.hand_in(f"{student}.ipynb", room.work(student, q1_area=area, q1_half=half))
    return room


def grades(course):
    return json.loads((course / "hw" / "reports" / "grades.json").read_text(encoding="utf-8"))["students"]


def when_busy(cluster, act, worker=None):
    """Acts once some worker, or this one, is running a job."""

    def watch():
        until(
            lambda: any(jobs for each, jobs in cluster.client.processing().items() if worker in (None, each))
        )
        act()

    return ThreadPoolExecutor(1).submit(watch)


def test_a_worker_that_is_killed_costs_nothing(cluster, tmp_path, monkeypatch):
    room = slow_room(tmp_path, 9)
    shutil.copytree(room.course, local := tmp_path / "local")
    run("grade", local, room.inbox, "-a", "hw")
    [(address, process)] = cluster.add_workers(2).items()
    refuse_isolation(monkeypatch)
    killed = when_busy(cluster, process.kill, address)
    said = room.do("grade", room.inbox, "--cluster", cluster.address).err
    killed.result()
    assert "could not be run" not in said
    assert [each["score"] for each in grades(room.course)] == [1, 2, 2] * 3
    assert grades(room.course) == grades(local)


def test_as_many_jobs_are_in_flight_as_the_cluster_has_threads(tmp_path, monkeypatch):
    """This is more than two batches, and more than a grader has cores."""
    room, together = Classroom(tmp_path, 50, PLAIN), threading.Barrier(50, timeout=60)
    for number in range(1, 51):
        room.hand_in(f"{number}.ipynb", room.work(f"{number:03}", q1_area="int(2.5)"))

    def wait_for_the_rest(_sandbox, _job, _packed):
        together.wait()
        return runner.Report({}, "it was not reached", "it was not reached", is_final=True)

    monkeypatch.setattr(connection.Connection, "workers", lambda _: (None, ["one"]))
    monkeypatch.setattr(connection.Connection, "threads", 50)
    monkeypatch.setattr(cluster_sandbox.ClusterSandbox, "_try", wait_for_the_rest)
    room.do("grade", room.inbox, "--cluster", "127.0.0.1:1")
    assert not together.broken and {each["status"] for each in grades(room.course)} == {"graded"}


def test_a_worker_is_sent_no_secret(cluster, tmp_path, monkeypatch):
    room, sent = DataClassroom(tmp_path, size=1), []
    room.hand_in("001.ipynb", room.work("001"))
    submit = type(cluster.client).submit

    def record(client, function, packed, *others, **options):
        sent.append(zlib.decompress(packed).decode() + repr([function, others, options]))
        return submit(client, function, packed, *others, **options)

    monkeypatch.setattr(type(cluster.client), "submit", record)
    room.do("grade", room.inbox, "--cluster", cluster.address)
    [student], [text] = grades(room.course), sent
    assert student["score"] == student["max_score"]
    assert "trips[trips.minutes.notna()]" in text and "trips.csv" in text
    with Course(room.course) as course:
        [code] = course.gradebook.sheet_codes("hw")
        secrets = [course.secret, code, code.replace("-", ""), str(tmp_path), "Simulated 001", "example.edu"]
    [key] = room.do("key", "--json").lines
    secrets += ["dropna", "nlargest", "value_counts", "n must be at least 1", "all-trips"]
    secrets += [str(key["parts"]["busiest"]["answer"]).strip("\"'")]
    assert [each for each in secrets if each in text] == []


def test_a_worker_of_another_version_is_refused(cluster, tmp_path, monkeypatch):
    room = slow_room(tmp_path, 1)
    fault_in = connection.Connection._fault_in

    def changed(**fields):
        monkeypatch.setattr(
            connection.Connection,
            "_fault_in",
            lambda self, said: fault_in(self, json.dumps(json.loads(said) | fields)),
        )
        return room.do("grade", room.inbox, "--cluster", cluster.address, fails=True).err

    assert "has workings 0.0.1, and this is" in changed(release="0.0.1")
    assert "has no isolation (it needs Linux)" in changed(why_no_isolation="it needs Linux")
    room.do("grade", room.inbox, "--cluster", cluster.address, "--run-unisolated")
    assert grades(room.course)[0]["score"] == 1


def test_a_server_runs_what_waited_once_its_cluster_is_back(cluster, tmp_path, monkeypatch):
    room, is_back, workers = slow_room(tmp_path, 2), threading.Event(), connection.Connection.workers
    refuse_isolation(monkeypatch)

    def unless_gone(self):
        if not is_back.is_set():
            raise connection.ClusterError("the scheduler stopped answering", "")
        return workers(self)

    monkeypatch.setattr(connection.Connection, "workers", unless_gone)
    monkeypatch.setattr(code_runner, "_SECONDS_BETWEEN_TRIES", 0.1)
    with Course(room.course) as course, closing(code_runner.CodeRunner([], cluster.address)) as code:
        assignment, content = Assignment.open(course, "hw"), (room.inbox / "002.ipynb").read_bytes()
        attempt = submit_notebook(assignment, assignment.student("002"), "hw.ipynb", content, now())
        code.start(assignment, attempt).result(60)
        assert not course.gradebook.attempts("hw", "002")[0].is_final
        is_back.set()
        until(lambda: course.gradebook.attempts("hw", "002")[0].is_final)
    assert api.open_course(room.course).grades("hw")[1]["score"] == 2


def test_what_could_never_work_is_refused(tmp_path, monkeypatch):
    room = slow_room(tmp_path, 1)

    def said(address):
        return room.do("grade", room.inbox, "--cluster", address, fails=True).err

    assert "is not the address of a Dask scheduler" in said("http://127.0.0.1:8787/status")
    monkeypatch.setattr(connection, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "no Dask scheduler answers at tcp://127.0.0.1" in said(f"127.0.0.1:{unused.getsockname()[1]}")
    monkeypatch.setattr(connection, "find_spec", lambda _: None)
    assert 'pip install "workings[cluster]"' in said("127.0.0.1:1")


def test_answers_stay_pending_if_the_scheduler_dies(tmp_path):
    require_isolation()
    room = slow_room(tmp_path, 3)
    with dask_cluster(tmp_path) as cluster:
        assert "has no workers" in room.do("grade", room.inbox, "--cluster", cluster.address, fails=True).err
        cluster.add_workers(1)
        killed = when_busy(cluster, cluster.scheduler.kill)
        said = room.do("grade", room.inbox, "--cluster", cluster.address).err
        killed.result()
    assert "stopped answering" in said and "Grade again" in said
    last = grades(room.course)[-1]
    assert last["pending"] == last["max_score"] == 2
    room.do("grade", room.inbox)
    assert [(each["score"], each["pending"]) for each in grades(room.course)] == [(1, 0), (2, 0), (2, 0)]
