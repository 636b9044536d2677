"""Problems with data files, steps in Python and plots, graded by the real otter."""

import importlib.metadata
import json
import subprocess
import sys
import zipfile

import pytest
import yaml
from flights import FlightsClassroom
from isolation import require_isolation
from plots import PLOTS, PlotClassroom

from workings.solutions.definition.catalog import SHIPPED

SIMULATED = PLOTS.replace(
    "files:\n", "files:\n  noise.csv: {python: 'pd.DataFrame({\"x\": rng.normal(size=9)})'}\n"
).replace(
    "  why:",
    "  skew:\n    python: |\n      from scipy import stats\n"
    '      stats.skew(pd.read_csv("noise.csv").x)\n    ask: Find the skewness of the noise.\n  why:',
)
# Its answer is right only if it can open no file that holds keys, and finds no model in its own process.
SEARCH = """\
import gc, glob
found = []
for path in PATHS + glob.glob("../source/*"):
    try:
        found += [path] if open(path, "rb").read(1) else []
    except OSError:
        pass
marker = "flights.dest.isin(" + "airports.dest)).sum"
texts = [x for each in gc.get_objects() for x in gc.get_referents(each) if type(x) is str]
found += [x[:50] for x in texts if marker in x and x != marker]
assert not found, found
flights["dest"].isin(airports["dest"]).eq(False).sum()"""


def export(room, fails=False):
    room.zip = room.folder / "autograder.zip"
    return room.do("export", "otter", "--out", room.zip, fails=fails)


def otter_run(room, notebook):
    (room.folder / "hw.ipynb").write_text(notebook, encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "otter",
        "run",
        "-a",
        room.zip,
        "-o",
        room.folder,
        room.folder / "hw.ipynb",
    ]
    subprocess.run(command, check=True, capture_output=True)
    results = json.loads((room.folder / "results.json").read_text())
    return results["output"], {each["name"]: each for each in results["tests"]}


def requirements(room):
    with zipfile.ZipFile(room.zip) as archive:
        return yaml.safe_load(archive.read("environment.yml"))["dependencies"][-1]["pip"]


@pytest.mark.slow
def test_the_data_set_is_marked_and_its_code_finds_no_key(tmp_path):
    require_isolation()
    room = FlightsClassroom(tmp_path, options=("--otter",))
    export(room)
    paths = [room.zip, room.course / "gradebook.sqlite", SHIPPED / "data" / "data-04.yaml"]
    assert all(each.is_file() for each in paths)
    search = SEARCH.replace("PATHS", repr([str(each) for each in paths]))
    summary, entries = otter_run(room, room.work("001", q1_arrived="flights.dropna()", q4_unlisted=search))
    lost = {name: each["max_score"] - each["score"] for name, each in entries.items()}
    assert lost == {"q1": 1} | {f"q{number}": 0 for number in range(2, 9)}, entries
    assert "You dropped every row that lacks anything" in entries["q1"]["output"]
    assert "31 of 32 points" in summary
    assert "Pending: 2 points" in summary


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    require_isolation()
    return PlotClassroom(tmp_path_factory.mktemp("own"), 1, SIMULATED)


@pytest.mark.slow
def test_a_courses_own_python_is_run_and_a_plot_with_a_rubric_waits(own):
    export(own)
    notebook = own.notebook(
        "001",
        'q1_clean.plot.scatter(x="id", y="minutes")',
        "plt.figure()\nplt.hist(q1_clean.minutes)",
        why="Flat.",
    )
    skew = 'x = pd.read_csv("noise.csv").x\nq1_skew = (((x - x.mean()) / x.std(ddof=0)) ** 3).mean()'
    summary, entries = otter_run(own, json.dumps(notebook).replace("q1_skew = ...", json.dumps(skew)[1:-1]))
    assert (entries["q1"]["score"], entries["q1"]["max_score"]) == (2, 3), entries
    assert "You plotted against the id." in entries["q1"]["output"]
    assert "Pending: 3 points" in summary
    assert len(entries["q1"]["output"]) < 2000


def test_the_zip_names_the_versions_that_gave_its_values(own):
    export(own)
    names = ("matplotlib", "numpy", "pandas", "scipy")
    assert {f"{name}=={importlib.metadata.version(name)}" for name in names} <= set(requirements(own))


def test_a_course_that_runs_no_python_exports_none(own):
    path = own.course / "course.yaml"
    before = path.read_text(encoding="utf-8")
    path.write_text(before.replace("run_python: true", "run_python: false"), encoding="utf-8")
    try:
        assert "has not chosen to run any" in export(own, fails=True).err
    finally:
        path.write_text(before, encoding="utf-8")
