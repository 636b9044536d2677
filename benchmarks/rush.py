"""A deadline rush on loopback: python benchmarks/rush.py [--uploads 300] [--seconds 30] [--with-report]

Each simulated student uploads a notebook of the 30 temperature problems at a random moment, whether or not
the server is keeping up. One in ten answers with numpy, which goes to the sandbox. Afterwards the server is
killed, and the gradebook is searched for every file.
"""

import argparse
import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from workings.course.accounts import links
from workings.course.assignments.handouts import write_handouts
from workings.course.assignments.issuing import Order, generate
from workings.course.roster import RosterFile
from workings.demo.simulation import Habit, fill
from workings.generators.dice import Dice
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext

HABITS = [Habit.CODES, Habit.CUTS_OFF, *[Habit.CAREFUL, Habit.SLIPS, Habit.ROUNDS, Habit.STRUGGLES] * 2]
GOAL_SECONDS = 1


def make_class(folder: Path, size: int) -> dict[str, tuple[str, bytes]]:
    """Each student's token and filled notebook."""
    with Course.create(folder) as course:
        roster = folder / "roster.csv"
        roster.write_text("\n".join(["id,name", *(f"{each:05},Simulated {each}" for each in range(size))]))
        generate(
            course, Order("hw", roster=RosterFile.read(roster)), ActionContext("the benchmark", "It was set.")
        )
        assignment = Assignment.open(course, "hw")
        write_handouts(assignment)
        tokens, work = links.tokens_of(assignment, assignment.students), {}
        for position, student in enumerate(assignment.students):
            handout = assignment.path_for(student, "handouts", ".ipynb").read_text(encoding="utf-8")
            sheet = assignment.sheet(assignment.current_sheet(student))
            notebook = fill(handout, sheet, HABITS[position % len(HABITS)], Dice(student.id))
            work[student.id] = tokens[student.id], json.dumps(notebook, indent=1).encode()
    return work


def hand_in(web: httpx.Client, token: str, notebook: bytes, moment: float) -> tuple[float, float]:
    """Seconds from the moment planned to the acknowledgement, and to a page with every verdict."""
    time.sleep(max(0, moment - time.perf_counter()))
    try:
        reply = web.post(f"/s/{token}/upload", files={"notebook": ("hw.ipynb", notebook)})
        acknowledged = time.perf_counter() - moment
        if reply.status_code == 303:
            while "still running" in (page := web.get(reply.headers["location"]).text):
                # As the page's own script does.
                time.sleep(0.5)
            if "Problem 30." in page:
                return acknowledged, time.perf_counter() - moment
    except httpx.TransportError:
        pass
    return math.inf, math.inf


def watch_report(url: str, invitation: str, stop: threading.Event) -> None:
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as web:
        web.post(invitation, data={"name": "Simulated Instructor", "password": "simulated password"})
        while not stop.wait(2):
            web.get("/staff/a/hw").raise_for_status()


def rush(url: str, work: dict[str, tuple[str, bytes]], seconds: float) -> list[tuple[float, float]]:
    dice, start = random.Random(1), time.perf_counter() + 1
    moments = sorted(start + dice.uniform(0, seconds) for _ in work)
    # Each student has a connection of their own.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    with (
        httpx.Client(base_url=url, timeout=120, limits=limits, trust_env=False) as web,
        ThreadPoolExecutor(len(work)) as students,
    ):
        return list(students.map(lambda each, moment: hand_in(web, *each, moment), work.values(), moments))


def percentile(times: list[float], percent: int) -> float:
    return sorted(times)[math.ceil(len(times) * percent / 100) - 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--with-report", action="store_true", help="Keep the class report open meanwhile.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, stop = Path(scratch, "course"), threading.Event()
        work = make_class(folder, options.uploads)
        command = [sys.executable, "-m", "workings", "serve", folder, "--port", "0"]
        with (
            subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server,
            ThreadPoolExecutor(1) as relay,
        ):
            try:
                found = next(
                    filter(None, (re.match(r"(http\S+)(/join/\w+)", line) for line in server.stderr))
                )
                relay.submit(sys.stderr.writelines, server.stderr)
                # A server has been up for a while when a deadline comes.
                time.sleep(3)
                with ThreadPoolExecutor(1) as staff:
                    watching = options.with_report and staff.submit(watch_report, *found.groups(), stop)
                    try:
                        times = rush(found[1], work, options.seconds)
                    finally:
                        stop.set()
                    if watching:
                        watching.result()
            finally:
                server.kill()
        with Course(folder) as course:
            book = course.gradebook
            stored = {student: book.attempts("hw", student) for student in work}
            kept = sum([book.file(each.digest) for each in stored[name]] == [work[name][1]] for name in work)
            unrun = sum(not each.is_final for attempts in stored.values() for each in attempts)

    acknowledged, complete = map(list, zip(*times, strict=True))
    load = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"{len(work)} uploads in {options.seconds:g} s, on {os.cpu_count()} cores{load}")
    print(f"failed {complete.count(math.inf)}, lost {len(work) - kept}, with code left unrun {unrun}")
    for label, each in (("to the acknowledgement", acknowledged), ("to the full feedback", complete)):
        figures = (percentile(each, percent) for percent in (50, 95, 100))
        print("{:24}median {:.3f} s, 95th percentile {:.3f} s, slowest {:.3f} s".format(label, *figures))
    sys.exit(kept < len(work) or math.inf in complete or percentile(complete, 95) >= GOAL_SECONDS)


if __name__ == "__main__":
    main()
