"""The ways in which the simulated class hands work in. Each returns a sentence that says what happened."""

import json
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice
from pathlib import Path

import yaml

from workings.common.progress import Progress
from workings.common.students import Student
from workings.course.paper.transcripts import Transcript, enter
from workings.course.submissions import timed_quizzes, tries
from workings.course.submissions.attempts import Instructions
from workings.course.submissions.confirmation import Agreed
from workings.course.submissions.downloads import take_in
from workings.course.submissions.drafts import parts_by_variable, save_draft
from workings.course.submissions.eligibility import eligibility_of
from workings.course.submissions.submitting import submit_page
from workings.demo.misconceptions import Misconception, misconceptions_for
from workings.demo.roles import Mishap, Role
from workings.demo.simulation import Habit, fill, typed_answers
from workings.errors import counted
from workings.generators.dice import Dice
from workings.generators.handouts.sheet import Sheet
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext
from workings.store.records import Issued

# A simulated student gives up on a problem of a mastery homework after this many tries.
_PATIENCE = 3


@dataclass(frozen=True)
class SimulatedClass:
    assignment: Assignment
    # In the order of the assignment's students.
    roles: Sequence[Role]
    due: datetime
    progress: Progress

    @cached_property
    def misconceptions(self) -> list[Misconception]:
        return misconceptions_for(self.assignment.specimen)

    def present(self) -> Iterator[tuple[Student, Issued, Role, Dice]]:
        everyone = list(zip(self.assignment.students, self.roles, strict=True))
        for student, role in self.progress(everyone, "Simulating students"):
            if role.mishap is not Mishap.ABSENT and (issued := self.assignment.current_sheet(student)):
                yield student, issued, role, Dice("demo", student.id)

    def answers(self, sheet: Sheet, role: Role, dice: Dice) -> dict[str, str]:
        return typed_answers(sheet, role.habit, dice, self.misconceptions)


def download_path(folder: Path, name: str) -> Path:
    return folder / ("submissions.zip" if name == "hw1" else f"submissions-{name}.zip")


def in_notebooks(group: SimulatedClass) -> str:
    """The files come in a zip that has Gradescope's layout."""
    assignment = group.assignment
    path = download_path(assignment.course.folder, assignment.name)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        metadata: dict[str, object] = {}
        for student, issued, role, dice in group.present():
            for name, content, when in _files(group, student, assignment.sheet(issued), role, dice):
                entry = f"submission_{len(metadata) + 1}"
                archive.writestr(f"{entry}/{name}", content)
                submitter = {":name": student.name, ":sid": student.id, ":email": student.email}
                metadata[entry] = {":submitters": [submitter], ":created_at": when}
        archive.writestr("submission_metadata.yml", yaml.safe_dump(metadata))
    take_in(assignment, path, Instructions(), ActionContext("the demo", "Work came in."), group.progress)
    return f"Students filled in their notebooks, and handed in {counted(len(metadata), 'file')}."


def _files(
    group: SimulatedClass, student: Student, sheet: Sheet, role: Role, dice: Dice
) -> Iterator[tuple[str, str, datetime]]:
    assignment, (habit, mishap) = group.assignment, role
    handout = assignment.path_for(student, "handouts", ".ipynb").read_text(encoding="utf-8")
    when = group.due + timedelta(minutes=(1 if mishap is Mishap.LATE else -1) * (30 + dice.below(2500)))
    if mishap is Mishap.TWICE:
        yield "draft.ipynb", json.dumps(fill(handout, sheet, Habit.STRUGGLES, dice)), when - timedelta(days=1)
    notebook = fill(handout, sheet, habit, dice, group.misconceptions)
    if mishap is Mishap.BAD_LINE:
        lines = next(cell["source"] for cell in notebook["cells"] if cell["id"] == "q1-answers")
        lines[-1] = lines[-1].partition("=")[0] + "= [2.5 / , (1"
    text = json.dumps(notebook, indent=1)
    if mishap is Mishap.PDF:
        yield f"{assignment.name}.pdf", "%PDF-1.7\n%%EOF\n", when
    else:
        kept = len(text) // 2 if mishap is Mishap.TRUNCATED else len(text)
        yield f"{assignment.name}.ipynb", text[:kept], when


def against_the_clock(group: SimulatedClass) -> str:
    """Those who are late with their homework get halfway through the quiz, and never press Submit."""
    assignment, limit = group.assignment, group.assignment.policy.time_limit
    for student, issued, role, dice in group.present():
        started, sheet = group.due - timedelta(minutes=120 + dice.below(600)), assignment.sheet(issued)
        timed_quizzes.start(assignment, student, started)
        answers, is_slow = group.answers(sheet, role, dice), role.mishap is Mishap.LATE
        typed = dict(islice(answers.items(), len(answers) // 2)) if is_slow else answers
        allowed = eligibility_of(assignment, student, started + timedelta(minutes=0.8 * limit))
        draft = save_draft(allowed, parts_by_variable(sheet), typed)
        if typed and not is_slow:
            submit_page(assignment, student, draft.version, allowed.moment)
    overdue = timed_quizzes.submit_overdue([assignment])
    said = f"Each student had {limit:g} minutes from when they pressed Start."
    if overdue:
        said += f" {counted(len(overdue), 'student')} ran out of time, so what they had typed was handed in."
    return said


def to_mastery(group: SimulatedClass) -> str:
    assignment, count, solved_later = group.assignment, 0, 0
    for student, _, role, dice in group.present():
        moment = group.due - timedelta(minutes=120 + dice.below(2500))
        allowed = eligibility_of(assignment, student, moment)
        for number in allowed.problems:
            allowed = allowed.at(number)
            for _turn in range(_PATIENCE):
                if allowed.is_solved or not (current := tries.next_try(allowed)):
                    break
                # The worked solution cures a misconception, though not carelessness.
                shared = () if allowed.tries else group.misconceptions
                if typed := typed_answers(current.sheet, role.habit, dice, shared):
                    tries.check(allowed, current, typed, Agreed(to_lose_answers=True))
                    moment += timedelta(minutes=5)
                    allowed = eligibility_of(assignment, student, moment).at(number)
            count += len(allowed.tries)
            solved_later += allowed.is_solved and len(allowed.tries) > 1
    return (
        "After a miss, a student saw the worked solution and then fresh numbers. Their best try counts. "
        f"Of the class's {count} tries, {solved_later} solved a problem that had been missed before."
    )


def on_paper(group: SimulatedClass) -> str:
    assignment = group.assignment
    transcripts = [
        Transcript(issued.code, answers)
        for _, issued, role, dice in group.present()
        if (answers := group.answers(assignment.sheet(issued), role, dice))
    ]
    enter(assignment, transcripts, None, ActionContext("the demo", "Answers were typed in."), group.progress)
    return "Students wrote on printed sheets, and a TA typed their answers in."
