"""The command, as its own process."""

import re
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
from classroom import Classroom, run
from isolation import require_isolation


def personal_links(server):
    table = server.web.join(server.invitation, "Simulated Instructor").table("links")
    return {student: re.search(r"/s/\w+", row["link"])[0] for student, row in table.items()}


def test_a_killed_server_keeps_every_upload_that_it_acknowledged(launch, tmp_path):
    room = Classroom(tmp_path, size=40)
    server = launch(room.course)
    links, acknowledged, enough = personal_links(server), [], threading.Event()

    def upload(student):
        with suppress(httpx.TransportError):
            files = {"notebook": ("hw.ipynb", room.work(student).encode())}
            if server.web.post(f"{links[student]}/upload", files=files, follow_redirects=False).is_redirect:
                acknowledged.append(student)
            if len(acknowledged) >= 10:
                server.kill()
                enough.set()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(upload, links))
    server.wait()
    assert enough.is_set() and len(acknowledged) < 40

    again = launch(room.course)
    for student in acknowledged:
        assert again.web.get(f"{links[student]}/attempts/1/file").text == room.work(student)
        assert "2 of 4 points" in again.web.read(links[student])
    with closing(sqlite3.connect(room.course / "gradebook.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    output = server.output.read_text() + again.output.read_text()
    assert again.invitation is None and not any(link[3:] in output for link in links.values())


def test_code_that_a_killed_server_was_running_is_run_by_the_next(launch, room):
    require_isolation()
    server, (width, height) = launch(room.course), room.sides("001")
    link = personal_links(server)["001"]
    slow = room.work("001", q1_area=f"__import__('time').sleep(2.5) or {width * height}")
    assert "still running" in server.web.upload(link, slow).text
    server.kill()
    server.wait()
    again = launch(room.course, "--new-login")
    assert "still running" not in again.web.until(f"{link}/attempts/1", "2 of 4 points").text
    assert again.web.get(again.invitation).status_code == 200


def test_mistakes_in_the_command_get_one_message():
    assert "--public-url" in run("serve", "--host", "0.0.0.0", fails=True).err
    for url in (
        "hw.example.edu",
        "https://a.edu/x?y",
        'https://a.edu/"',
        "https://a.edu/..",
        "https://u@a.edu",
    ):
        assert "must be like" in run("serve", "--public-url", url, fails=True).err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in run("serve", "--port", taken.getsockname()[1], fails=True).err


def test_a_damaged_gradebook_is_not_served(tmp_path):
    room = Classroom(tmp_path)
    path = room.course / "gradebook.sqlite"
    with closing(sqlite3.connect(path)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'practice'")
        [(size,)] = db.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert "is damaged" in run("serve", room.course, "--port", "0", fails=True).err
