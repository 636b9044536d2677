"""What one change costs in a large class: python benchmarks/actions.py [--students 1000] [--rounds 9]

A class hands in the 30 temperature problems. Then, over loopback, staff override a mark and give an
extension, a student submits, and the report is fetched after each. Times are the client's, so they include
the page that each form leads to. With --command, `workings marks give` is timed instead, at 30 and 600.
Linux only.
"""

import argparse
import html
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import httpx
from meter import Cost, measure, typical

from workings.reports.exports.paper import browser_command, find_browser

WORKINGS = [sys.executable, "-m", "workings"]


def make_class(home: Path, size: int) -> Path:
    """A class that is there already is used again."""
    course, roster, work = home / f"course-{size}", home / "roster.csv", home / f"work-{size}"
    if not (course / "hw" / "reports").exists():
        home.mkdir(exist_ok=True)
        roster.write_text("\n".join(["id,name", *(f"{each:05},Simulated {each}" for each in range(size))]))
        measure(*WORKINGS, "init", course)
        issuing = "generate", course, "-a", "hw", "--roster", roster, "--due", "2099-01-01"
        print_cost("generate", measure(*WORKINGS, *issuing), size)
        measure(sys.executable, Path(__file__).with_name("simulated.py"), course, work, "written")
        print_cost("grade", measure(*WORKINGS, "grade", course, work, "-a", "hw"), size)
    return course


def print_cost(job: str, cost: Cost, size: int) -> None:
    each = 1000 * cost.cpu / size
    print(f"{job} {size:,}: {each:.0f} ms of CPU a student, {cost.peak_megabytes:.0f} MB at the peak")


def time_the_file(course: Path) -> None:
    report, blank = course / "hw" / "reports" / "index.html", course.parent / "blank.html"
    print(f"The report as a file is {report.stat().st_size / 1e6:.1f} MB.")
    blank.write_text("<p>Blank</p>")
    if browser := find_browser():
        empty, full = (_seconds_to_show(browser, page) for page in (blank, report))
        print(f"Chromium starts and shows it in {full:.1f} s, and a blank page in {empty:.1f} s.")


def _seconds_to_show(browser: str, page: Path) -> float:
    with tempfile.TemporaryDirectory() as profile:
        command = [*browser_command(browser, profile), f"--screenshot={profile}/page.png", page.as_uri()]
        return typical(*command, runs=3).wall


def field(page: httpx.Response, name: str) -> str:
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', page.text)[1])


def time_requests(web: httpx.Client, work: Path, students: list[str]) -> dict[str, list[float]]:
    times = defaultdict(list)

    def timed(label: str, path: str, **sent: object) -> None:
        for name, method, target in (
            (label, "POST", path),
            (f"the report after {label}", "GET", "/staff/a/hw"),
        ):
            start = time.perf_counter()
            page = web.request(method, target, **(sent if method == "POST" else {})).raise_for_status()
            times[name].append(1000 * (time.perf_counter() - start))
        assert "being worked out" not in page.text

    for student in students:
        page = web.get(f"/staff/a/hw/work?student={student}")
        form = {name: field(page, name) for name in ("csrf", "page", "part", "seen")} | {
            "why": "For the benchmark."
        }
        timed(
            "an override", f"/staff/a/hw/work/mark?student={student}", data=form | {"score": time.time() % 1}
        )
        link = re.search(r"/s/\w+", web.get(f"/staff/a/hw/student?student={student}").text)[0]
        until = {"until": f"2099-02-01 10:{int(time.time()) % 60:02}", "extra_attempts": 100}
        timed("an extension", f"/staff/a/hw/student/exceptions?student={student}", data=form | until)
        # A new wrong answer, which must be looked for among the class's right ones.
        notebook = re.sub(
            r"q5_total = [\d.]+", f"q5_total = {time.time() % 9:.4f}", (work / f"{student}.ipynb").read_text()
        )
        timed("a submission", f"{link}/upload", files={"notebook": ("hw.ipynb", notebook.encode())})
    return times


def time_the_server(home: Path, size: int, rounds: int) -> None:
    time_the_file(course := make_class(home, size))
    command = [*WORKINGS, "serve", course, "--port", "0", "--new-login"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url, invitation = next(
                filter(None, (re.match(r"(http\S+)(/join/\w+)", each) for each in server.stderr))
            ).groups()
            with httpx.Client(base_url=url, timeout=120, trust_env=False, follow_redirects=True) as web:
                web.post(invitation, data={"name": "Simulated Instructor", "password": "simulated password"})
                start = time.perf_counter()
                web.get("/staff/a/hw").raise_for_status()
                print(
                    f"{size:,} students. The first report after a start: {time.perf_counter() - start:.2f} s"
                )
                times = time_requests(
                    web, home / f"work-{size}", [f"{each:05}" for each in range(rounds + 1)]
                )
        finally:
            server.terminate()
    # The first round compiles templates.
    for label, (_, *each) in times.items():
        print(f"{label:32}median {statistics.median(each):4.0f} ms, slowest {max(each):4.0f} ms")


def time_the_command(home: Path, rounds: int) -> None:
    courses = {size: make_class(home, size) for size in (30, 600)}
    times = defaultdict(list)
    for number in range(rounds):
        for size, course in courses.items():
            mark = (
                "--student",
                f"{number:05}",
                "--part",
                "q5_p",
                "--score",
                time.time() % 1,
                "--why",
                "For the benchmark.",
            )
            times[size].append(measure(*WORKINGS, "marks", "give", course, "-a", "hw", *mark).wall)
    small, large = map(statistics.median, times.values())
    print(
        f"marks give: {small:.2f} s at 30 students, {large:.2f} s at 600, which is {large / small:.2f} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--command", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="Keep the classes here, to use them again.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = options.keep or Path(scratch)
        if options.command:
            time_the_command(home, options.rounds)
        else:
            time_the_server(home, options.students, options.rounds)


if __name__ == "__main__":
    main()
