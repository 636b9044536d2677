"""The pages for marking prose. They show no name or id, and refer to each answer by an anonymous ticket."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.actions.prose import MarkProse
from workings.actions.undo import Undo
from workings.course.assignments.scheduling import find_section, sections_of
from workings.course.prose.answer_groups import comment_bank, prose_parts
from workings.course.prose.claims import ProseQueue, Ticks
from workings.course.prose.figures import figures_of, pictures_of
from workings.course.prose.similarity import differences
from workings.errors import WorkingsError
from workings.web.access import Named, Services, Who, staff_gate
from workings.web.forms import Form, Posted
from workings.web.listing import TheView
from workings.web.pages import go, page
from workings.web.staff.report import overview_page
from workings.web.staff.run_action import Runner

router = APIRouter(prefix="/staff/a/{name}/prose", dependencies=[Depends(staff_gate)])


def _queue(services: Services, assignment: Named, variable: str) -> ProseQueue:
    if variable not in prose_parts(assignment):
        raise HTTPException(404, "There is no such prose part.")
    return services.prose_queue(assignment, variable)


def _section(assignment: Named, section: str = "") -> str:
    return section and find_section(assignment.students, section)


TheQueue = Annotated[ProseQueue, Depends(_queue)]
Section = Annotated[str, Depends(_section)]


def _queue_page(
    request: Request, queue: ProseQueue, section: str, template: str, **context: object
) -> Response:
    parts, answers = prose_parts(queue.assignment), queue.answers(section)
    following = list(parts)[list(parts).index(queue.variable) + 1 :]
    return page(
        request,
        template,
        variable=queue.variable,
        question=parts[queue.variable][0],
        figures_of=partial(figures_of, queue.assignment, variable=queue.variable),
        pictures_of=partial(pictures_of, queue.assignment, variable=queue.variable),
        following=following[0] if following else "",
        sections=sections_of(queue.assignment.students),
        total=len(answers),
        waiting=sum(each.is_waiting for each in answers),
        **context,
    )


@router.get("")
def parts_to_mark(request: Request, services: Services, assignment: Named) -> Response:
    parts, sections = prose_parts(assignment), sections_of(assignment.students)
    return overview_page(request, services, assignment, "staff/prose_parts", parts=parts, sections=sections)


@router.get("/{variable}")
def next_answers(
    request: Request,
    queue: TheQueue,
    who: Who,
    section: Section,
    again: str = "",
    saved: Annotated[int, Query(ge=0, lt=10**17)] = 0,
) -> Response:
    """`saved` is the action that led here. The usual confirmation would name the students."""
    book, students = queue.assignment.course.gradebook, queue.marked_by(saved)
    return _queue_page(
        request,
        queue,
        section,
        "staff/prose",
        selection=queue.again(again, section) if again else queue.next_for(who.name, section),
        again=again,
        saved=book.action(saved) if students and not book.undoing(saved) else None,
        saved_for=len(students),
        last=queue.last_mark(who.name),
        bank=comment_bank(queue.answers()),
        differences=differences,
    )


@router.post("/{variable}")
def mark_answers(queue: TheQueue, runner: Runner, form: Form, section: Section) -> Response:
    def onwards(**query: object) -> Response:
        return go(runner.at("prose_marking.next_answers", variable=queue.variable, section=section, **query))

    if "skip" in form:
        queue.skip(runner.member.name, form.text("skip"))
        return onwards()
    if "undo" in form:
        return onwards(saved=_take_back(queue, runner, form.whole("undo", "The action")))
    outcome = runner.apply(MarkProse(queue, _ticks(form)))
    return (
        onwards(saved=outcome.action.id)
        if outcome.action
        else onwards(done="missed" if outcome.notes else "same")
    )


def _ticks(form: Posted) -> Ticks:
    """A zero and a suggestion must each be asked for, so a stray Enter gives nothing."""
    met = frozenset(int(each) for each in form.texts("item") if each.isdecimal() and len(each) < 4)
    if [bool(met), "zero" in form, "keep" in form].count(True) != 1:
        raise WorkingsError("Tick either what the answer earns, or “None of these”. Nothing was saved.")
    is_as_offered = "keep" not in form and form.text("offer") == (" ".join(map(str, sorted(met))) or "none")
    if is_as_offered and "agree" not in form:
        raise WorkingsError(
            "This mark was only suggested. Tick that you agree, or change it. Nothing was saved."
        )
    return Ticks(
        " ".join(form.texts("tickets")).split(),
        None if "keep" in form else met,
        form.text("comment"),
        form.text("offered").split() if is_as_offered else (),
    )


def _take_back(queue: ProseQueue, runner: Runner, number: int) -> int | None:
    course, who = queue.assignment.course, runner.member.name
    if course.gradebook.action(number).who != who or not queue.marked_by(number):
        raise HTTPException(403, "Only your own marks at this part can be undone here.")
    outcome = runner.apply(Undo(number))
    queue.show_again(who, number)
    return outcome.action.id if outcome.action else None


@router.get("/{variable}/marked")
def already_marked(request: Request, queue: TheQueue, section: Section, view: TheView) -> Response:
    return _queue_page(request, queue, section, "staff/prose_marked", groups=view.page(queue.marked(section)))
