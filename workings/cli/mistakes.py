"""The command that lists a class's mistakes, names one in its problem, or corrects the key by one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from workings.cli.options import AsJson, AssignmentName, By, CourseFolder, OptionalWhy, open_assignment
from workings.cli.run_action import act
from workings.cli.terminal import emit, progress, say, tell
from workings.errors import WorkingsError

if TYPE_CHECKING:
    from workings.reports.analysis import Analysis
    from workings.reports.class_mistakes import CommonMistake


def mistakes(
    folder: CourseFolder,
    name: AssignmentName,
    as_json: AsJson = False,
    declare: Annotated[
        str, typer.Option(metavar="MISTAKE", help="Write an undeclared one into its problem, to be worded.")
    ] = "",
    correct: Annotated[
        str, typer.Option(metavar="MISTAKE", help="Preview a regrade that makes this one the key.")
    ] = "",
    apply: Annotated[bool, typer.Option("--apply", help="With --correct, make the changes.")] = False,
    why: OptionalWhy = None,
    by: By = "",
) -> None:
    """List the class's mistakes, declared or not, and any key that they cast doubt on."""
    from workings.actions.assignments import CorrectKey
    from workings.course.assignments import problem_edits
    from workings.reports.summary_cache import gather

    if (declare and correct) or (apply and not correct):
        raise WorkingsError("Give --declare or --correct, and --apply only with --correct. Nothing was done.")
    with open_assignment(folder, name) as assignment:
        analysis = gather(assignment, progress).analysis
        if declare:
            found = _named(analysis, declare)
            file, mistake = problem_edits.declare(
                folder, found.question.key.problem.id, found.undeclared_slip()
            )
            tell(f"`{mistake}` is in {file.path}. Put its `say` in your own words.")
            tell("Then check it with `workings verify`. Students read it after `workings regrade`.")
        elif correct:
            action = CorrectKey(assignment.id, _named(analysis, correct).as_the_key())
            if act(assignment.course, action, by, why, not apply).action and not apply:
                tell("To go ahead, add --apply.")
        elif as_json:
            for record in (each for mistake in analysis.mistakes for each in _records(mistake)):
                emit(record)
        else:
            _show(analysis)


def _named(analysis: "Analysis", reference: str) -> "CommonMistake":
    if found := next((each for each in analysis.mistakes if each.reference == reference.strip("[] ")), None):
        return found
    raise WorkingsError(
        f"Nobody has the mistake `{reference}` now, so nothing was changed.",
        remedy="`workings mistakes` gives each one's name in square brackets.",
    )


def _records(mistake: "CommonMistake") -> Iterator[dict[str, object]]:
    for part, students in mistake.by_part.items():
        is_in_doubt = mistake.doubts_the_key_at(part)
        yield {
            "problem": mistake.question.key.problem.id,
            "part": part,
            "mistake": None if mistake.is_undeclared else mistake.name,
            "says": f"{mistake.wording} {mistake.doubt}" if is_in_doubt else mistake.wording,
            "students": [each.id for each in students],
            "key_may_be_wrong": is_in_doubt,
            "formulas": dict(mistake.correction.formulas) if mistake.correction else {},
            "name": mistake.reference,
        }


def _show_formulas(mistake: "CommonMistake") -> None:
    for step, ours, theirs in mistake.formulas:
        say(f"      At `{step}` the key has `{ours}`, and their answers fit `{theirs}`.")


def _show(analysis: "Analysis") -> None:
    for mistake in analysis.doubts:
        say(mistake.doubt)
        _show_formulas(mistake)
        cure = f"add --correct {mistake.reference}" if mistake.correction else "edit the problem and regrade"
        say(f"      If they are right, {cure}\n")
    for lesson in analysis.lessons:
        say(lesson.sentence)
        for mistake in lesson.mistakes:
            found = ", not declared" if mistake.is_undeclared else ""
            say(f"    {len(mistake.students)} at {mistake.place} [{mistake.reference}]{found}")
            if mistake.is_undeclared:
                _show_formulas(mistake)
    if not analysis.lessons:
        tell("Nobody has made a mistake that could be named.")
    elif any(each.is_undeclared for each in analysis.mistakes):
        tell("To write one that is not declared into its problem, add --declare and its name.")
