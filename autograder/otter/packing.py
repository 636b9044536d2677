"""Builds one autograder zip for a whole class, with otter's own generator."""

import json
import sys
import tempfile
import zipfile
from pathlib import Path

from workings.autograder.kinds.python.permission import require_permission
from workings.autograder.kinds.registry import marker_of
from workings.autograder.marking.results import tidy_score
from workings.autograder.otter.bundle import Settings, write_gradebook
from workings.autograder.otter.libraries import pinned_libraries
from workings.autograder.otter.report import automatic_points
from workings.autograder.otter.wheel import build_wheel
from workings.common.files import replacing, write_text
from workings.solutions.graph import Graph, graph_of
from workings.solutions.rendering.templates import render
from workings.store.assignment import Assignment
from workings.store.course import GRADEBOOK_FILE
from workings.store.policy_choices import Counts, Feedback

_PLUGIN = "workings.autograder.otter.plugin.WorkingsPlugin"
# Where Gradescope and `otter grade` unpack the zip.
_SOURCE = "/autograder/source"
# `otter grade` copies only some of the zip into its image: requirements.* before setup.sh, and files* after.
_PACKED_WHEEL, _PACKED_GRADEBOOK = "requirements.whl", f"files-{GRADEBOOK_FILE}"


def to_otter(assignment: Assignment, out: Path, run_unisolated: bool = False) -> list[str]:
    """Returns notes for the instructor."""
    graphs = _graphs(assignment)
    notes = _notes(assignment, run_unisolated)
    wheel_name, wheel = build_wheel()
    with tempfile.TemporaryDirectory() as scratch, replacing(out) as draft:
        folder = Path(scratch)
        write_gradebook(assignment, folder / GRADEBOOK_FILE)
        # These are kept out of files/, which `otter run` copies in among the student's own.
        ours = {
            _PACKED_WHEEL: wheel,
            _PACKED_GRADEBOOK: (folder / GRADEBOOK_FILE).read_bytes(),
            "run_otter.py": f"{render('otter/run_otter.py.j2')}\n".encode(),
        }
        requirements = [f"{_SOURCE}/{wheel_name}", *pinned_libraries(graphs)]
        generated = _generate(folder, _config(assignment, run_unisolated), requirements)
        with zipfile.ZipFile(generated) as theirs, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as final:
            ours["setup.sh"] = _naming_the_wheel(theirs.read("setup.sh").decode(), wheel_name).encode()
            for name, content in ({each: theirs.read(each) for each in theirs.namelist()} | ours).items():
                final.writestr(name, content)
    return notes


def _naming_the_wheel(setup: str, name: str) -> str:
    """pip installs a wheel only under its proper name."""
    shebang, _, rest = setup.partition("\n")
    return f"{shebang}\n\ncp {_SOURCE}/{_PACKED_WHEEL} {_SOURCE}/{name}\n{rest}"


def _graphs(assignment: Assignment) -> list[Graph]:
    """Those of the assignment's problems. The zip may run only the Python that the course itself would."""
    questions = assignment.specimen.questions
    for part in (part for each in questions for part in each.parts):
        marker_of(part.kind).require_permission(part)
    graphs = [graph_of(each.key.problem) for each in questions]
    for graph in graphs:
        if graph.code or any(each.python for each in graph.files.values()):
            require_permission(graph.problem)
    return graphs


def _config(assignment: Assignment, run_unisolated: bool) -> dict[str, object]:
    settings = Settings(
        assignment=assignment.name,
        time_zone=assignment.course.settings.time_zone,
        run_unisolated=run_unisolated,
        run_python=assignment.course.settings.run_python,
    )
    return {
        "plugins": [{_PLUGIN: settings.model_dump()}],
        "show_hidden": True,
        "show_all_public": not assignment.policy.hold_marks,
        # Entries with solutions wait for publication. Until then, this summary is the feedback.
        "force_public_test_summary": assignment.policy.feedback is Feedback.SOLUTIONS
        and not assignment.policy.hold_marks,
        "print_summary": False,
    }


def _generate(folder: Path, config: dict[str, object], requirements: list[str]) -> Path:
    from otter.generate import main as generate

    write_text(folder / "tests" / "placeholder.py", f"{render('otter/placeholder.py.j2')}\n")
    write_text(folder / "otter_config.json", json.dumps(config))
    write_text(folder / "requirements.txt", "".join(f"{each}\n" for each in requirements))
    generate(
        tests_dir=str(folder / "tests"),
        output_path=str(folder / "generated.zip"),
        config=str(folder / "otter_config.json"),
        requirements=str(folder / "requirements.txt"),
        no_environment=True,
        python_version=f"{sys.version_info.major}.{sys.version_info.minor}",
    )
    return folder / "generated.zip"


def _notes(assignment: Assignment, run_unisolated: bool) -> list[str]:
    book, policy = assignment.course.gradebook, assignment.policy
    sheet = assignment.sheet(book.sheet(book.sheet_codes(assignment.id)[0]))
    automatic = sum(map(automatic_points, sheet.questions))
    prose = tidy_score(sheet.points - automatic)
    notes = [
        f"The autograder gives up to {tidy_score(automatic)} points."
        + (f" Prose is worth {prose} more, for manual marking." if prose else ""),
        "The zip is for staff only: every student's answers can be worked out from it.",
        "Export it again after an enrolment, a reissue, an extension, a regrade or a change of settings.",
    ]
    if unreachable := [
        each.id
        for each in assignment.students
        if "@" not in each.email + each.id + each.aliases.get("login", "")
    ]:
        notes.append(
            f"Gradescope knows students by email, and the roster has none for {len(unreachable)}, "
            f"such as {unreachable[0]}. Enrol a roster with an email column, and export again."
        )
    if not run_unisolated and any(part.step.is_code for each in sheet.questions for part in each.parts):
        notes.append(
            "Code is run only where it can be isolated. Try one submission there before the class does."
        )
    if policy.hold_marks:
        notes.append("Marks are held back, so students see none until you publish grades in Gradescope.")
    if policy.counts is not Counts.LATEST:
        notes.append(f"otter marks one submission at a time, so it cannot pick the {policy.counts} attempt.")
    if run_unisolated:
        notes.append("Where there is no isolation, students' code will run anyway, and can read the keys.")
    return notes
