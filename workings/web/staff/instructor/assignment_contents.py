"""An instructor's pages for what an assignment asks: making one, changing its problems, and regrading."""

from copy import copy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions.assignments import ChangeProblems, Generate, Regrade
from workings.common.files import without_folders
from workings.course.assignments.assignment_file import read_order
from workings.course.assignments.contents import check_name
from workings.course.assignments.issuing import Order
from workings.course.assignments.scheduling import check_policy, sections_of
from workings.course.grades import regrading
from workings.course.roster import RosterFile
from workings.errors import WorkingsError
from workings.solutions.definition.catalog import Catalog
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.policy import Policy
from workings.web.access import Named, Services, instructor_gate
from workings.web.addresses import staff_path, url_for
from workings.web.forms import Form, Posted
from workings.web.kept_forms import with_kept_file
from workings.web.pages import page
from workings.web.staff.instructor import choosing
from workings.web.staff.instructor.authoring import DECIMALS
from workings.web.staff.instructor.roster import uploaded_roster
from workings.web.staff.run_action import ActionRunner, Runner

router = APIRouter(prefix="/staff", dependencies=[Depends(instructor_gate)])

_NUMBERS = {
    "grace_minutes": "The minutes of grace",
    "late_penalty": "The late penalty",
    "attempt_limit": "The number of attempts",
    "weight": "The weight",
    "follow_through_credit": "The credit for follow-through",
    "imprecise_credit": "The credit for an imprecise answer",
    "seconds_per_statement": "The time for a statement",
    "seconds_per_notebook": "The time for a notebook",
    "memory_mb": "The memory",
}


def _today(course: Course) -> Course:
    """With its problem files read again, as they may have been edited while the server ran."""
    view = copy(course)
    view.catalog = Catalog.of_course(course.folder)
    return view


def with_todays_files(assignment: Assignment) -> Assignment:
    return replace(assignment, course=_today(assignment.course))


def settings_in(course: Course, form: Posted) -> dict[str, object]:
    """Only those that the form holds."""
    sent: dict[str, object] = {name: form.text(name) for name in Policy.model_fields if name in form}
    sent |= {name: form.number(name, label) for name, label in _NUMBERS.items() if name in form}
    sent |= {name: form.time(name, course.zone) for name in ("due", "opens") if name in form}
    if "time_limit" in form:
        sent["time_limit"] = form.number("time_limit", "The time limit") if form.text("time_limit") else 0
    check_policy(Policy().changed(sent))
    return sent


@router.get("/new")
def new_assignment(request: Request, services: Services) -> Response:
    enrolled = [each for each in services.course.gradebook.students().values() if each.is_enrolled]
    return page(
        request,
        "staff/new",
        **choosing.offer(request, services, _today(services.course).catalog),
        policy=Policy(),
        decimals=DEFAULT_DECIMALS,
        enrolled=len(enrolled),
        sections=sections_of(enrolled),
    )


@router.post("/new/search")
def search_for_new(request: Request, services: Services, form: Form) -> Response:
    return choosing.searched(services, form, url_for(request, "assignment_contents.new_assignment"))


@router.post("/new")
def make_assignment(services: Services, runner: Runner, form: Form) -> Response:
    course = _today(services.course)
    decimals = form.whole("decimals", "The number of decimals") if "decimals" in form else None
    if decimals is not None and decimals not in DECIMALS:
        raise WorkingsError(f"The number of decimals must be from {DECIMALS[0]} to {DECIMALS[-1]}.")
    order = Order(
        form.text("name"), choosing.choice_in(course.catalog, form), decimals, settings_in(course, form)
    )
    return _make(runner, order)


@router.post("/new/file")
def make_from_file(services: Services, runner: Runner, form: Form) -> Response:
    with TemporaryDirectory() as scratch:
        try:
            order = read_order(_today(services.course), form.save("file", Path(scratch)), form.text("name"))
        except WorkingsError as error:
            raise WorkingsError(without_folders(error.message, Path(scratch))) from None
    return _make(runner, order)


def _make(runner: ActionRunner, order: Order) -> Response:
    course, form = runner.services.course, with_kept_file(runner.services.held_uploads, runner.form, "roster")
    check_name(order.name)
    roster = uploaded_roster(form) if form.has_file("roster") else None
    # Sending the form again must not take back an assignment that has been published since.
    settings = {**order.settings, **({} if Assignment.find(course, order.name) else {"draft": True})}
    order = replace(
        order, settings=settings, roster=roster, sections=form.given("section"), is_for_everyone=True
    )
    action = Generate(order, must_be_new=True)
    action.check_name_is_free(course)
    needs_preview = bool(roster and _may_be_strangers(course, order.name, roster))
    return runner.run(
        action, runner.url_for("assignment_settings.manage", name=order.name), preview=needs_preview
    )


def _may_be_strangers(course: Course, name: str, roster: RosterFile) -> bool:
    """A second roster may be another class's, unless it is the one that this assignment was begun with."""
    book, old = course.gradebook, Assignment.find(course, name)
    kept = [book.file(each.digest) for each in book.rosters(old.id)] if old else []
    return roster.content not in kept and bool(book.students())


@router.get("/problems/{problem}")
def preview(request: Request, services: Services, problem: str, seed: int = 1) -> Response:
    shown = services.previewer.show(_today(services.course).catalog.problem(problem), seed)
    if shown.fault:
        raise WorkingsError(shown.fault)
    return page(request, "staff/problem_preview", variant=shown.variant, seed=seed)


@router.get("/a/{name}/problems")
def problems_page(request: Request, services: Services, assignment: Named) -> Response:
    today = with_todays_files(assignment)
    return page(
        request,
        "staff/problems",
        **choosing.offer(request, services, today.course.catalog, today),
        edited=regrading.edited_files(today),
    )


@router.post("/a/{name}/problems/search")
def search_for_more(request: Request, services: Services, assignment: Named, form: Form) -> Response:
    return choosing.searched(
        services, form, staff_path(request, assignment, "assignment_contents.problems_page")
    )


@router.post("/a/{name}/problems")
def change(assignment: Named, runner: Runner, form: Form) -> Response:
    action = ChangeProblems(assignment.id, choosing.choice_in(_today(assignment.course).catalog, form))
    return runner.run(action, runner.at("assignment_contents.problems_page"))


@router.post("/a/{name}/regrade")
def regrade(assignment: Named, runner: Runner) -> Response:
    action = Regrade(assignment.id, previewed=regrading.edition_today(with_todays_files(assignment)))
    return runner.run(action, runner.at())
