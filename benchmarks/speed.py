"""Speed and memory beside otter-grader and nbgrader, in one run: python benchmarks/speed.py

Linux only. Each tool, workings too, is installed into an environment of its own.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import peers
from meter import Cost, measure, typical

HERE = Path(__file__).parent


def run_class(programs: Path, folder: Path, size: int, kinds: tuple[str, ...]) -> dict[str, Cost]:
    """Whole commands, start-up, reports and feedback pages included."""
    folder.mkdir()
    workings, roster = programs / "workings", folder / "roster.csv"
    roster.write_text("\n".join(["id,name", *(f"s{number},Simulated {number}" for number in range(size))]))
    measure(workings, "init", folder / "issued")
    costs = {
        "generate": measure(workings, "generate", folder / "issued", "--assignment", "hw", "--roster", roster)
    }
    for kind in kinds:
        course, work = folder / kind, folder / f"{kind}-work"
        measure(programs / "python", HERE / "simulated.py", folder / "issued", work, kind)
        shutil.copytree(folder / "issued", course, ignore=shutil.ignore_patterns("handouts"))
        costs[kind] = measure(workings, "grade", course, work, "--assignment", "hw")
        _check_grades(course / "hw" / "reports" / "grades.json", size, everyone_is_right=kind == "code")
        shutil.rmtree(work)
    return costs


def _check_grades(path: Path, size: int, everyone_is_right: bool) -> None:
    # A line at a time: a child's peak memory starts from this process's own.
    with path.open(encoding="utf-8") as lines:
        students = (json.loads(line.rstrip(",\n")) for line in lines if line.startswith('{"id"'))
        is_full = [
            each["score"] + each["pending"] == each["max_score"] and each["score"] > each["pending"]
            for each in students
        ]
    assert len(is_full) == size, "not everyone was graded"
    assert all(is_full if everyone_is_right else is_full[::2]), (
        "right answers lost marks, or code was not run"
    )


def small_jobs(programs: Path, folder: Path) -> tuple[Cost, Cost]:
    notebook = folder / "practice.ipynb"
    measure(programs / "workings", "practice", "--seed", 1, "--notebook", notebook)
    text = notebook.read_text()
    for line in subprocess.check_output(
        [programs / "workings", "show", "temperature", "--seed", "1", "--json"]
    ).splitlines():
        for part in json.loads(line)["parts"].values():
            text = text.replace(
                f"{part['variable']} = ...", json.dumps(f"{part['variable']} = {part['answer']!r}")[1:-1]
            )
    notebook.write_text(text)
    return typical(programs / "workings", "--help"), typical(programs / "workings", "check", notebook)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--skip-tenfold", action="store_true", help="leave out the class ten times the size")
    parser.add_argument("--environments", type=Path, help="keep the environments in this folder between runs")
    options = parser.parse_args()
    size = options.students
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        home = (options.environments or folder / "environments").resolve()
        ours = peers.install(home, "workings", HERE.parent.resolve())
        shown = subprocess.check_output([ours / "workings", "show", "temperature", "--book", "--json"])
        variants = [json.loads(line) for line in shown.splitlines()]
        tools = {
            name: peers.install(home, name, version, "ipykernel") for name, version in peers.VERSIONS.items()
        }
        otter = peers.otter(tools["otter"], folder / "otter", variants)
        nbgrader = peers.nbgrader(tools["nbgrader"], folder / "nbgrader", variants)
        helping, checking = small_jobs(ours, folder)
        costs = run_class(ours, folder / "class", size, ("written", "code"))

        print("| Peer | CPU seconds |\n|---|--:|")
        print(f"| `otter run`, a submission | {otter['grade'].cpu:.2f} |")
        print(f"| `nbgrader autograde`, each further submission | {nbgrader.cpu:.2f} |")
        print(f"| `otter assign --no-run-tests` | {otter['assign'].cpu:.2f} |")
        print(f"| `import otter` | {otter['import'].cpu:.2f} |")
        faster = min(otter["grade"].cpu, nbgrader.cpu)
        print(
            f"\n| Class of {size:,} | CPU ms a student | Times the "
            "peer | Wall seconds | Peak MB |\n|---|--:|--:|--:|--:|"
        )
        for job, peer in (("generate", otter["assign"].cpu), ("written", faster), ("code", faster)):
            cost = costs[job]
            print(
                f"| {job} | {1000 * cost.cpu / size:.1f} | {peer * size / cost.cpu:.0f} "
                f"| {cost.wall:.0f} | {cost.peak_megabytes:.0f} |"
            )
        print("\n| Command | CPU seconds | Share of `import otter` |\n|---|--:|--:|")
        for name, cost in (("--help", helping), ("check", checking)):
            print(
                f"| `workings {name}` | {cost.cpu:.2f} | {cost.cpu / otter['import'].cpu:.2f} |", flush=True
            )
        if not options.skip_tenfold:
            shutil.rmtree(folder / "class")
            print(f"\n| Class of {10 * size:,} | Times the CPU time | Peak MB |\n|---|--:|--:|")
            for job, cost in run_class(ours, folder / "tenfold", 10 * size, ("written",)).items():
                print(f"| {job} | {cost.cpu / costs[job].cpu:.1f} | {cost.peak_megabytes:.0f} |")
            report = folder / "tenfold" / "written" / "hw" / "reports" / "index.html"
            print(f"\nIts index.html is {report.stat().st_size / 1e6:.1f} MB{_opening_time(report)}.")


def _opening_time(page: Path) -> str:
    from workings.autograder.reports.paper import browser_command, find_browser

    if not (browser := find_browser()):
        return ""
    with tempfile.TemporaryDirectory() as profile:
        cost = measure(*browser_command(browser, profile), f"--screenshot={profile}/page.png", page.as_uri())
    return f", and Chromium starts and shows it in {cost.wall:.1f} s"


if __name__ == "__main__":
    main()
