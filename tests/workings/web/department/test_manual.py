"""The unit and the proxy's settings, taken from the manual and run on loopback."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest
from classroom import Classroom
from departments import classroom_in

MANUAL = (Path(__file__).parents[4] / "docs" / "servers" / "running.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"^```(ini|nginx)\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL))
PROGRAM = "/opt/workings/bin/workings"


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"{name} is not installed")


def replaced(text, changes):
    return re.sub("|".join(map(re.escape, changes)), lambda found: str(changes[found[0]]), text)


def free_ports(count):
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


def test_systemd_accepts_the_unit(tmp_path):
    (unit := tmp_path / "workings.service").write_text(BLOCKS["ini"].replace(PROGRAM, sys.executable))
    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and "workings" not in checked.stderr, checked.stderr


def test_two_hosts_behind_the_proxy(tmp_path, eventually):
    nginx, (public, first, second) = program("nginx"), free_ports(3)
    url = f"https://localhost:{public}"
    certificate = [
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-subj",
        "/CN=localhost",
    ]
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([program("openssl"), *certificate, *files], cwd=tmp_path, check=True, capture_output=True)
    [moved] = re.findall(r"`(rewrite .*?)`", MANUAL)
    server = replaced(
        BLOCKS["nginx"],
        {
            "listen 443 ssl;": f"listen 127.0.0.1:{public} ssl; {moved}",
            "/etc/ssl/hw.example.edu": tmp_path,
            "127.0.0.1:8000": f"127.0.0.1:{first}",
            "10.0.0.2:8000": f"127.0.0.1:{second}",
        },
    )
    assert set(re.findall(r"proxy_pass http://([^:]+)", server)) == {"127.0.0.1"}
    temporary = "".join(
        f"{each}_temp_path {tmp_path};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {temporary} {server} }}"
    (tmp_path / "nginx.conf").write_text(settings)
    rooms = {
        "/stats": classroom_in(tmp_path / "a", "stats"),
        "/arts/logic": classroom_in(tmp_path / "b", "logic"),
    }
    commands = [
        re.search(pattern, MANUAL)[1] for pattern in (rf"ExecStart={PROGRAM} (.*)", r"IPS=\S+ workings (.*)")
    ]

    with ExitStack() as stack:

        def start(name, command):
            log = stack.enter_context((tmp_path / f"{name}.log").open("w"))
            status = os.fstat(log.fileno())
            # As systemd tells a service that its output goes to the journal.
            environment = os.environ | {"JOURNAL_STREAM": f"{status.st_dev}:{status.st_ino}"}
            process = stack.enter_context(subprocess.Popen(command, stderr=log, env=environment))
            stack.callback(process.terminate)
            return process

        def is_healthy(path):
            assert all(each.poll() is None for each in processes), [
                each.read_text() for each in tmp_path.glob("*.log")
            ]
            with suppress(httpx.TransportError):
                return web.get(f"{path}/health").is_success

        processes = [start("nginx", [nginx, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"])]
        for name, command, port in zip("ab", commands, (first, second), strict=True):
            changes = {
                "/var/lib/workings": tmp_path / name,
                "8000": port,
                "10.0.0.2": "127.0.0.1",
                "https://hw.example.edu": url,
            }
            words = [replaced(each, changes) for each in shlex.split(command)]
            processes.append(start(name, [sys.executable, "-m", "workings", *words]))
        web = stack.enter_context(
            httpx.Client(base_url=url, verify=False, trust_env=False, follow_redirects=True, timeout=60)
        )
        eventually(lambda: is_healthy("") and is_healthy("/arts"))
        for name, (path, room) in zip("ab", rooms.items(), strict=True):
            invitation = (tmp_path / name / ".department" / "sign-in-link.txt").read_text().split()[-1]
            typed = {"name": "Simulated Administrator", "password": "simulated password"}
            listed = web.post(invitation, data=typed, headers={"Origin": url})
            assert f"<td>/{room.course.name}</td>" in listed.text
            link = f"{path}{room.course_links()['001']}~hw"
            # Larger than the proxy takes unless it is told to.
            notebook = room.work("001").encode() + b" " * 2_000_000
            marked = web.post(
                f"{link}/upload", files={"notebook": ("hw.ipynb", notebook)}, headers={"Origin": url}
            )
            assert str(marked.raise_for_status().url).startswith(f"{url}{link}/attempts/1")
            for address in re.findall(r'(?:href|src)="(/[^"]*/static/[^"]*)"', marked.text):
                assert address.startswith(path) and web.get(address).is_success
        assert web.get(link.removeprefix("/arts")).raise_for_status().url.path == link
        assert all(each.secure for each in web.cookies.jar)
    assert [each.returncode for each in processes[1:]] == [0, 0]
    assert not any(re.search("/join/|/s/", each.read_text()) for each in tmp_path.glob("*.log"))


def test_a_single_course_keeps_its_sign_in_link_out_of_the_journal(tmp_path, eventually):
    course, journal = Classroom(tmp_path, size=1).course, tmp_path / "journal"
    with journal.open("w") as log:
        status = os.fstat(log.fileno())
        environment = os.environ | {"JOURNAL_STREAM": f"{status.st_dev}:{status.st_ino}"}
        command = [sys.executable, "-m", "workings", "serve", course, "--port", "0"]
        with subprocess.Popen(command, stderr=log, env=environment) as server:
            try:
                eventually(lambda: "link" in journal.read_text().partition("Serving at")[2])
            finally:
                server.terminate()
    assert "/join/" not in journal.read_text()
    assert "/join/" in (course / ".server" / "sign-in-link.txt").read_text()
