"""Each probe is aimed at something that these tests set up, and is first shown to work without isolation."""

import os
import signal
import site
import socket
import subprocess
import sys
import sysconfig
import tempfile
import venv
from contextlib import ExitStack
from pathlib import Path

import pytest
from isolation import require_isolation

from workings.autograder.sandbox.launch import Fault
from workings.autograder.sandbox.limits import Level, Limits
from workings.autograder.sandbox.protocol import Task
from workings.autograder.sandbox.runner import Sandbox

PRELUDE = """
import ctypes, fcntl, os, resource, signal, socket, threading, time
def attempt(probe):
    try:
        probe()
    except (OSError, RuntimeError):
        return "refused"
    return "done"
def fork_sleepers(count):
    for _ in range(count):
        if os.fork() == 0:
            time.sleep(60)
            os._exit(0)
def start_threads(count):
    threading.stack_size(2**16)
    # Each would otherwise reserve 64 MB.
    ctypes.CDLL(None).mallopt(-8, 1)
    for _ in range(count):
        threading.Thread(target=time.sleep, args=[60], daemon=True).start()
def fill(files):
    for name in range(files):
        with open(str(name), "wb") as file:
            file.write(bytes(500_000))
    time.sleep(0.5)
"""
PROBES = {
    "read a file": "open('{folder}/key').read()",
    "list a folder": "os.listdir('{folder}')",
    "see that a file exists": "os.stat('{folder}/key')",
    "write a file": "open('{folder}/new', 'w')",
    "change a file's mode": "os.chmod('{folder}/key', 0o666)",
    "change a file's times": "os.utime('{folder}/key')",
    "empty a file": "os.truncate('{folder}/spare', 0)",
    "empty a file by opening it": "os.open('{folder}/spare', os.O_RDONLY | os.O_TRUNC)",
    "remove a file": "os.remove('{folder}/spare')",
    "link to a file": "os.link('{folder}/key', '{folder}/link')",
    "connect by TCP": "socket.create_connection(('127.0.0.1', {tcp}))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "connect to a Unix socket": "socket.socket(socket.AF_UNIX).connect('{folder}/stream')",
    "connect to an abstract socket": "socket.socket(socket.AF_UNIX).connect('\\0{folder}')",
    "send from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{folder}/datagram')",
    "signal a process": "os.kill({pid}, signal.SIGCONT)",
    "have the kernel signal a process": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "limit a process": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "slow a process": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "read a process": "open('/proc/{pid}/environ').read()",
    "hold memory in a file": "os.memfd_create('x')",
    "fill the disk": "fill(4)",
    "start many processes": "fork_sleepers(12)",
    "start many threads": "start_threads(600)",
}
# As docs/servers/security.md says. With no answer, the worker was ended.
UNDER_LANDLOCK = {"see that a file exists": "done", "fill the disk": None}


@pytest.fixture(scope="module")
def probes():
    if sys.platform != "linux":
        pytest.skip("the probes are Linux's")
    with ExitStack() as stack:
        # Open to all, so that ownership is not what refuses a probe.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o777)
        (folder / "key").write_text("secret")
        (folder / "spare").touch()

        def serve(family, kind, address):
            server = stack.enter_context(socket.socket(family, kind))
            server.bind(address)
            if kind == socket.SOCK_STREAM:
                server.listen()
            return server.getsockname()

        tcp = serve(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))[1]
        udp = serve(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))[1]
        serve(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{folder}")
        Path(serve(socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/stream")).chmod(0o777)
        Path(serve(socket.AF_UNIX, socket.SOCK_DGRAM, f"{folder}/datagram")).chmod(0o777)
        bystander = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={}))
        yield {
            name: probe.format(folder=folder, tcp=tcp, udp=udp, pid=bystander.pid)
            for name, probe in PROBES.items()
        }


def attempts(run, sandbox, probes):
    cells = [f"q{number}_choice = attempt(lambda: {probe})" for number, probe in enumerate(probes.values())]
    answers = run(sandbox, PRELUDE, *cells).answers
    return {name: answers[f"q{number}_choice"].value for number, name in enumerate(probes)}


@pytest.fixture(scope="module")
def control(run, without_isolation, probes):
    done = attempts(run, without_isolation(Limits(disk_bytes=2**20), allow_unisolated=True), probes)
    # Put back as it was, so that no probe is refused for want of its target.
    folder = Path(probes["list a folder"].split("'")[1])
    (folder / "link").unlink()
    (folder / "spare").touch()
    (folder / "spare").chmod(0o666)
    return done


@pytest.mark.parametrize("name", PROBES)
def test_a_probe_works_only_without_isolation(run, isolated, probes, control, name):
    assert control[name] == "done"
    expected = UNDER_LANDLOCK.get(name, "refused") if isolated.level() is Level.LANDLOCK else "refused"
    assert attempts(run, isolated, {name: probes[name]}) == {name: expected}


def test_modest_use_of_disk_and_processes_is_allowed(run, isolated):
    modest = {"disk": "fill(1)", "processes": "fork_sleepers(4)", "threads": "start_threads(3)"}
    forks = "done" if isolated.level() is Level.NAMESPACES else "refused"
    leaves_root = subprocess.run([sys.executable, "-Sc", "import os; os.getuid() or os.setuid(65534)"])
    threads = "refused" if leaves_root.returncode else "done"
    assert attempts(run, isolated, modest) == {"disk": "done", "processes": forks, "threads": threads}


def test_scratch_files_do_not_reach_the_next_notebook(run, isolated):
    source = (
        "import os\nq1_number = len(os.listdir())\nopen('note', 'w').close()\nq1_number_b = len(os.listdir())"
    )
    for _ in range(2):
        assert [answer.value for answer in run(isolated, source).answers.values()] == ["0", "1"]


def test_the_graders_environment_is_not_passed_on(run, monkeypatch):
    monkeypatch.setenv("COURSE_SECRET", "1")
    with Sandbox(allow_unisolated=True) as sandbox:
        outcome = run(sandbox, "import os\nq1_number = int(os.environ.get('COURSE_SECRET', 0))")
    assert outcome.answers["q1_number"].value == "0"


def descendants(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children")
    return [each for child in children.read_text().split() for each in (child, *descendants(child))]


def test_no_process_outlives_its_notebook(isolated):
    may_fork = isolated.level() is Level.NAMESPACES
    source = "import os, time\nif os.fork() == 0:\n    os.setsid()\n    time.sleep(60)"
    with isolated._warm_host().worker() as worker:
        worker.start([Task(0, 1, source), Task(0, 2, "time.sleep(60)")])
        worker.next_line(30)
        started = descendants(isolated._warm_host()._process.pid)[-2 if may_fork else -1 :]
        scratch = Path(f"/proc/{started[0]}/cwd").readlink()
        assert all(Path(f"/proc/{pid}").exists() for pid in started)
    assert not any(Path(f"/proc/{pid}").exists() for pid in started)
    assert not scratch.exists()


def test_a_worker_inherits_nothing_of_the_others(run, isolated):
    source = """
def is_open(descriptor):
    return attempt(lambda: os.fstat(descriptor)) == "done"
q1_number = sum(map(is_open, range(3, 128)))
"""
    # The pipe for its replies, /dev/null, and with Landlock its own rules.
    own = "2" if isolated.level() is Level.NAMESPACES else "3"
    with isolated._warm_host().worker() as first, isolated._warm_host().worker() as second:
        first.start([Task(0, 1, "import time; time.sleep(60)")])
        second.start([Task(0, 1, "import time; time.sleep(60)")])
        assert run(isolated, PRELUDE, source).answers["q1_number"].value == own


def test_the_limit_on_processes_counts_the_worker_and_no_other(run, isolated):
    probes = {"seven more": "fork_sleepers(7)", "an eighth": "fork_sleepers(1)"}
    first = "done" if isolated.level() is Level.NAMESPACES else "refused"
    with isolated._warm_host().worker() as other:
        other.start([Task(0, 1, "import time; time.sleep(60)")])
        assert attempts(run, isolated, probes) == {"seven more": first, "an eighth": "refused"}


def test_a_worker_does_not_outlive_its_parent_and_is_not_blamed(isolated, tmp_path, monkeypatch):
    # A keeper that is killed leaves its folder behind.
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with (
        Sandbox(levels=[isolated.level()]) as sandbox,
        pytest.raises(Fault, match="killed"),
        sandbox._warm_host().worker() as worker,
    ):
        worker.start([Task(0, 1, "import time; time.sleep(60)")])
        os.kill(int(descendants(sandbox._warm_host()._process.pid)[-2]), signal.SIGKILL)
        assert worker.next_line(30) == b""


@pytest.fixture
def library(sandbox, tmp_path, monkeypatch):
    """The site-packages of a new environment in the home folder, which the sandbox is then started from."""
    require_isolation(sandbox)
    home = tmp_path / "home"
    venv.create(home / "env", symlinks=True)
    library = Path(sysconfig.get_path("purelib", vars={"base": home / "env"}))
    ours = site.getsitepackages()[0]
    # The host imports from the real environment before it gives up sight of it.
    (library / "ours.pth").write_text(f"import site; site.addsitedir({ours!r})")
    monkeypatch.setattr(sys, "executable", str(home / "env/bin/python"))
    monkeypatch.setenv("HOME", str(home))
    library.chmod(0o777)
    return library


def test_private_paths_stay_hidden_inside_a_library(run, isolated, library, tmp_path):
    (library / "course").mkdir()
    files = {
        "library": library / "open.txt",
        "course": library / "course/key",
        "submissions": library / "class.zip",
        "home": tmp_path / "home/diary",
    }
    for file in files.values():
        file.write_text("x")
        file.chmod(0o666)
    (tmp_path / "link").symlink_to(library / "course")
    probes = {name: f"open('{file}').read() or open('')" for name, file in files.items()}
    probes["write"] = f"open('{files['library']}', 'w')"
    with Sandbox(private=[tmp_path / "link", files["submissions"]], levels=[isolated.level()]) as sandbox:
        seen = attempts(run, sandbox, probes)
    assert seen == dict.fromkeys(probes, "refused") | {"library": "done"}


def test_installed_problem_sets_are_hidden(run, isolated, library):
    installed = library / "workings"
    installed.mkdir()
    for file in (installed / "__init__.py", installed / "problem.yaml", library / "other.yaml"):
        file.touch()
    probes = {"ours": f"open('{installed}/problem.yaml')", "other": f"open('{library}/other.yaml')"}
    with Sandbox(levels=[isolated.level()]) as sandbox:
        assert attempts(run, sandbox, probes) == {"ours": "refused", "other": "done"}


def forbid(library, *calls):
    """The sandbox's host then starts without these system calls, as it would in a container."""
    rules = "".join(f"f.add_rule(s.ERRNO(1), {call!r}); " for call in calls)
    (library / "restrict.pth").write_text(
        f"import pyseccomp as s; f = s.SyscallFilter(s.ALLOW); {rules}f.load()"
    )


@pytest.mark.parametrize("call", ["unshare", "mount"], ids=["as in Docker", "as in Ubuntu 24.04"])
def test_landlock_takes_over_where_namespaces_are_restricted(run, library, probes, call):
    forbid(library, call)
    with Sandbox() as sandbox:
        seen = attempts(run, sandbox, {"key": probes["read a file"], "sum": "1 + 1"})
        assert sandbox.level() is Level.LANDLOCK
    assert seen == {"key": "refused", "sum": "done"}


@pytest.mark.parametrize("calls", [("unshare", "landlock_restrict_self"), ("seccomp", "prctl")])
def test_no_code_runs_if_a_guard_cannot_be_set(run, library, calls):
    forbid(library, *calls)
    with Sandbox() as sandbox:
        outcome = run(sandbox, "q1_number = int(2.5)")
    assert outcome.answers["q1_number"].awaits_review and not outcome.is_final
    assert "no isolation" in outcome.flags[0] and "not permitted" in outcome.flags[0]
