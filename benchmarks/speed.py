"""Speed and memory beside otter-grader and nbgrader, in one run: python benchmarks/speed.py

Linux only. Each tool, workings too, is installed into an environment of its own.
Figures are the median of the rounds, then the least and the most.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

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
        course, work = folder / kind, folder / ("code-work" if kind == "code" else "written-work")
        if not work.exists():
            measure(programs / "python", HERE / "simulated.py", folder / "issued", work, kind)
        shutil.copytree(folder / "issued", course, ignore=shutil.ignore_patterns("handouts"))
        if kind == "solutions":
            measure(workings, "settings", course, "--assignment", "hw", "--feedback", "solutions")
        costs[kind] = measure(workings, "grade", course, work, "--assignment", "hw")
        _check_grades(course / "hw" / "reports" / "grades.json", size, everyone_is_right=kind == "code")
        page = (course / "hw" / "feedback" / "s0.html").read_text(encoding="utf-8")
        assert ("Worked solution" in page) == (kind == "solutions"), "the pages are of another level"
    for work in folder.glob("*-work"):
        shutil.rmtree(work)
    return costs


def give_a_mark(programs: Path, folder: Path) -> Cost:
    """In a graded class of 30. Each run gives another student the mark, so each has reports to rewrite."""
    run_class(programs, folder, 30, ("written",))
    give = programs / "workings", "marks", "give", folder / "written", "--assignment", "hw", "--part", "q5_p"
    costs = [measure(*give, "--student", f"s{each}", "--score", 0.5, "--why", "A test.") for each in range(6)]
    return sorted(costs[1:], key=lambda cost: cost.cpu)[2]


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


def small_jobs(programs: Path, folder: Path) -> dict[str, Cost]:
    workings, notebook = programs / "workings", folder / "practice.ipynb"
    measure(workings, "practice", "--seed", 1, "--notebook", notebook)
    text = notebook.read_text()
    for line in subprocess.check_output(
        [workings, "show", "temperature", "--seed", "1", "--json"]
    ).splitlines():
        for part in json.loads(line)["parts"].values():
            filled = json.dumps(f"{part['variable']} = {part['answer']!r}")[1:-1]
            text = text.replace(f"{part['variable']} = ...", filled)
    notebook.write_text(text)
    # A formula that is not written as the key writes it goes to sympy.
    rewritten = folder / "rewritten.ipynb"
    assert "exp((a - b) / T)" in text
    rewritten.write_text(text.replace("exp((a - b) / T)", "exp(a / T) / exp(b / T)"))
    return {
        "help": typical(workings, "--help"),
        "check": typical(workings, "check", notebook),
        "check with sympy": typical(workings, "check", rewritten),
    }


def run_round(programs: dict[str, Path], folder: Path, size: int) -> dict[str, Cost]:
    """Every job once, ours beside the peers'."""
    folder.mkdir()
    ours = programs["workings"]
    shown = subprocess.check_output([ours / "workings", "show", "temperature", "--book", "--json"])
    problems = [peers.pieces_of(json.loads(line)) for line in shown.splitlines()]
    costs = small_jobs(ours, folder) | {"marks give": give_a_mark(ours, folder / "small")}
    costs |= peers.otter(programs["otter"], folder / "otter", problems)
    costs["nbgrader"] = peers.nbgrader(programs["nbgrader"], folder / "nbgrader", problems)
    costs |= run_class(ours, folder / "class", size, ("written", "solutions", "code"))
    shutil.rmtree(folder)
    return costs


def spread(figures: list[float], style: str) -> str:
    return f"{median(figures):{style}} ({min(figures):{style}} to {max(figures):{style}})"


def print_rounds(rounds: list[dict[str, Cost]], size: int) -> None:
    print("| Peer | CPU seconds |\n|---|--:|")
    for job in ("otter run", "nbgrader", "otter assign", "import otter"):
        print(f"| {job} | {spread([each[job].cpu for each in rounds], '.2f')} |")
    print(f"\n| Class of {size:,} | CPU ms a student | Times the peer | Peak MB |\n|---|--:|--:|--:|")
    graders = ("otter run", "nbgrader")
    for job, rivals in (("generate", ["otter assign"]), ("written", graders), ("code", graders)):
        each_student = [1000 * each[job].cpu / size for each in rounds]
        ratios = [size * min(each[rival].cpu for rival in rivals) / each[job].cpu for each in rounds]
        peak = max(each[job].peak_megabytes for each in rounds)
        print(f"| {job} | {spread(each_student, '.1f')} | {spread(ratios, '.0f')} | {peak:.0f} |")
    each_student = [1000 * each["solutions"].cpu / size for each in rounds]
    ratios = [each["solutions"].cpu / each["written"].cpu for each in rounds]
    print(f"\nWith solutions: {spread(each_student, '.1f')} ms, {spread(ratios, '.2f')} times as long.")
    print("\n| Command | CPU seconds | Share of `import otter` |\n|---|--:|--:|")
    for job in ("help", "check", "check with sympy", "marks give"):
        shares = [each[job].cpu / each["import otter"].cpu for each in rounds]
        seconds = [each[job].cpu for each in rounds]
        print(f"| {job} | {spread(seconds, '.2f')} | {spread(shares, '.2f')} |", flush=True)


def print_cores(ours: Path, folder: Path, size: int) -> None:
    """Wall time means something only on an idle machine."""
    allowed, runs = sorted(os.sched_getaffinity(0)), []
    for count in (1, 2):
        os.sched_setaffinity(0, allowed[:count])
        runs.append(run_class(ours, folder / f"on-{count}", size, ("written",)))
    os.sched_setaffinity(0, allowed)
    print(f"\n| Class of {size:,} | Wall seconds on one core | On two | Share |\n|---|--:|--:|--:|")
    for job in runs[0]:
        one, two = (each[job].wall for each in runs)
        print(f"| {job} | {one:.1f} | {two:.1f} | {two / one:.2f} |")


def print_fresh_clone(folder: Path) -> None:
    """Of the last commit. pip takes its packages from its cache, if it has them."""
    clone = measure(shutil.which("git"), "clone", HERE.parent, folder)
    demo = measure(shutil.which("make"), "demo", f"PYTHON={sys.executable}", cwd=folder)
    again = measure(shutil.which("make"), "demo", cwd=folder)
    print(f"\nFrom a fresh clone to the demo's reports: {clone.wall + demo.wall:.0f} s.")
    print(f"A second demo, with nothing to install: {again.wall:.0f} s.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3, help="how often to run every job")
    parser.add_argument("--cores", action="store_true", help="compare wall time on one core and on two")
    parser.add_argument("--environments", type=Path, help="keep the environments in this folder between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, size = Path(scratch), options.students
        home = (options.environments or folder / "environments").resolve()
        programs = {name: peers.install(home, name, pin, "ipykernel") for name, pin in peers.VERSIONS.items()}
        programs["workings"] = peers.install(home, "workings", HERE.parent.resolve())
        rounds = [run_round(programs, folder / "round", size) for _ in range(options.rounds)]
        print_rounds(rounds, size)
        print_fresh_clone(folder / "clone")
        if options.cores:
            print_cores(programs["workings"], folder, size)


if __name__ == "__main__":
    main()
