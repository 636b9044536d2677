"""An assignment's settings, and the times of its sections."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial

from workings.common.students import Student
from workings.common.times import now, show_time
from workings.errors import WorkingsError, suggest
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.decisions import decide
from workings.store.journal import ActionContext
from workings.store.policy import CourseRules, Policy
from workings.store.policy_choices import DEFAULT_ATTEMPTS, DEFAULT_TRIES, Mode
from workings.store.records import Ruling

_USUAL_LIMIT = {Mode.SHEET: DEFAULT_ATTEMPTS, Mode.MASTERY: DEFAULT_TRIES}


def sections_of(students: Iterable[Student]) -> list[str]:
    """A name such as "A and B" stands for its pieces if any of them is in another name too."""
    names = {each.section.casefold(): each.sections for each in students if each.section}.values()
    uses = Counter(name.casefold() for each in names for name in each)
    found = [
        pieces if any(uses[each.casefold()] > 1 for each in pieces) else [whole] for whole, *pieces in names
    ]
    return sorted({name.casefold(): name for each in found for name in each}.values())


def find_section(students: Iterable[Student], typed: str) -> str:
    known = {name.casefold(): name for each in students for name in each.sections}
    if found := known.get(typed.strip().casefold()):
        return found
    cure = suggest(typed, known.values()) if known else "Enrol a roster with a `section` column."
    raise WorkingsError(f"Nobody is in a section `{typed}`. {cure}")


def in_sections(students: Sequence[Student], names: Iterable[str]) -> list[Student]:
    """With no names, all of them."""
    chosen = [find_section(students, each) for each in names]
    return [each for each in students if not chosen or any(map(each.is_in, chosen))]


def change_settings(assignment: Assignment, wanted: Mapping[str, object], context: ActionContext) -> None:
    book = assignment.course.gradebook
    with book.transaction():
        old = book.settings(assignment.id, Policy)
        book.save_settings(context, assignment.id, Policy, wanted)
        new = book.settings(assignment.id, Policy)
        check_policy(new)
        if new.mode is old.mode:
            return
        if book.has_attempts(assignment.id):
            raise WorkingsError(f"{assignment.name} has work handed in, so its mode can no longer change.")
        if new.attempt_limit == old.attempt_limit == _USUAL_LIMIT[old.mode]:
            book.save_settings(context, assignment.id, Policy, {"attempt_limit": _USUAL_LIMIT[new.mode]})


def check_policy(policy: Policy) -> None:
    if policy.seconds_per_notebook < policy.seconds_per_statement:
        raise WorkingsError(
            f"A notebook's {policy.seconds_per_notebook:g} seconds are fewer than one statement's "
            f"{policy.seconds_per_statement:g}. Give the notebook more, or a statement fewer."
        )
    if policy.mode is Mode.MASTERY and policy.time_limit:
        raise WorkingsError("A mastery homework cannot have a time limit. Choose one of the two.")
    if policy.mode is Mode.MASTERY and policy.hold_marks:
        raise WorkingsError(
            "A mastery homework shows each verdict at once, so its marks cannot be held back."
        )


def draft_warnings(assignment: Assignment) -> list[str]:
    """For whoever hands out or takes in work."""
    text = (
        f"Warning: {assignment.name} is a draft, so its links show nothing and it is in no total. Publish it."
    )
    return [text] if assignment.policy.draft else []


def as_it_stands(assignment: Assignment) -> Assignment:
    """A view that later changes do not reach."""
    return assignment.fresh(assignment.course.as_of(assignment.course.gradebook.head()))


def date_warnings(before: Assignment | None, after: Assignment) -> list[str]:
    """About times that are likely to be slips, and that were not so before."""
    known = dict(_odd_times(before)) if before else {}
    return [f"Warning: {text}" for subject, text in _odd_times(after) if subject not in known]


def _odd_times(assignment: Assignment) -> Iterator[tuple[object, str]]:
    """Each comes with the times that it is about."""
    policy, dues, openings = assignment.policy, assignment.section_dues, assignment.section_openings
    shown = partial(show_time, zone=assignment.course.zone)
    names = {each.casefold(): each for each in sections_of(assignment.students)} if dues or openings else {}
    for section in ["", *(dues | openings)]:
        due, opens = dues.get(section, policy.due), openings.get(section, policy.opens)
        whose = f" of section {names.get(section, section)}" if section else ""
        if due and due < now() and (not section or section in dues):
            yield ("passed", section, due), f"The deadline{whose} {shown(due)} has passed already."
        if due and opens and due <= opens:
            yield ("closed", due, opens), f"The deadline{whose} is not after the opening, {shown(opens)}."
        if due and policy.due and due < policy.due:
            text = f"The deadline{whose} is {shown(due)}, which is earlier than the class's."
            yield ("earlier", section, due), text


def change_rules(course: Course, wanted: Mapping[str, object], context: ActionContext) -> None:
    course.gradebook.save_settings(context, "", CourseRules, wanted)


def set_section_times(
    assignment: Assignment, ruling: Ruling, times: Mapping[str, datetime | None], context: ActionContext
) -> None:
    """Sections' deadlines or openings. With no time, the class's holds for that section again."""
    with assignment.course.gradebook.transaction():
        for section, moment in times.items():
            decide(
                assignment,
                context,
                ruling,
                moment.isoformat() if moment else None,
                variable=section.casefold(),
            )
