"""Practice, for anyone or through a personal link, and the temperature slider."""

import re
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Request
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from workings.common.times import now
from workings.course.submissions.drafts import reading_of
from workings.generators.handouts.sheet import Sheet
from workings.practice import temperature_slider
from workings.practice.menu import Menu
from workings.practice.tutoring import Exercise, Outcome, Record
from workings.reports.student.practice_progress import load_record, note_outcome, suggestions
from workings.solutions.definition.catalog import Problem
from workings.web.access import Services, TheSite, practice_gate
from workings.web.forms import Form
from workings.web.link_auth import LinkUser, TheLinkUser, student_gate
from workings.web.pages import go, page, set_cookie
from workings.web.site import Site

_RECORD_COOKIE = "workings_practice"
_SEEDS = 10**6

Seed = Annotated[int | None, Query(ge=0, lt=10**18)]


async def _turn(site: TheSite) -> AsyncIterator[None]:
    async with site.practice_turns:
        yield


router = APIRouter(dependencies=[Depends(practice_gate)])
by_link = APIRouter(prefix="/s/{token}/practice", dependencies=[Depends(student_gate), Depends(_turn)])
explore_by_link = APIRouter(prefix="/s/{token}", dependencies=[Depends(student_gate), Depends(_turn)])


@dataclass(frozen=True)
class Visit:
    """A stranger's progress is kept in a cookie, and a student's in the gradebook."""

    request: Request
    site: Site
    menu: Menu
    me: LinkUser | None = None

    def address(self, problem: Problem) -> str:
        return f"{self.me.link if self.me else ''}/practice/{quote(problem.id, safe='')}"

    def record(self, noted: tuple[str, int, Outcome] | None = None) -> Record:
        if self.me and self.site.services:
            book, student = self.site.services.course.gradebook, self.me.student
            return note_outcome(book, student, *noted) if noted else load_record(book, student)
        cookie, known = self.request.cookies.get(_RECORD_COOKIE, ""), self.menu.problems
        entries = re.findall(r"([\w-]+):([0-9]{1,18}):(solved|missed)", cookie)
        record = Record({name: (int(seed), Outcome(state)) for name, seed, state in entries if name in known})
        if noted:
            record.note(*noted)
        return record

    def page(self, template: str, record: Record, **context: object) -> Response:
        response = page(
            self.request, template, menu=self.menu, address=self.address, record=record, **context
        )
        if record.latest and not self.me:
            entries = (f"{name}:{seed}:{state}" for name, (seed, state) in record.latest.items())
            set_cookie(self.request, response, _RECORD_COOKIE, "|".join(entries))
        return response


def _stranger(request: Request, site: TheSite) -> Visit:
    return Visit(request, site, Menu.of(site.public_catalog))


def _student(request: Request, site: TheSite, services: Services, me: TheLinkUser) -> Visit:
    own = services.own_problems.offered(me.assignments(services), me.opens_course)
    hidden = me.hidden_problems(services) if own else set()
    return Visit(
        request, site, Menu.of(site.public_catalog, (each for each in own if each.id not in hidden)), me
    )


Stranger = Annotated[Visit, Depends(_stranger)]
Linked = Annotated[Visit, Depends(_student)]


@router.get("/")
def problems(visit: Stranger) -> Response:
    return visit.page("problems", visit.record(), suggested=[])


@by_link.get("")
def own_problems(visit: Linked, me: TheLinkUser, services: Services) -> Response:
    record = visit.record()
    return visit.page(
        "problems", record, suggested=suggestions(me.assignments(services), me.student, visit.menu, record)
    )


@router.api_route("/practice/{problem}", methods=["GET", "POST"])
def practise(visit: Stranger, form: Form, problem: str, seed: Seed = None) -> Response:
    if not (chosen := visit.menu.problems.get(problem)):
        raise HTTPException(404, "There is no such problem to practise.")
    if seed is None and visit.request.method == "GET":
        return go(f"{visit.address(chosen)}?seed={secrets.randbelow(_SEEDS)}")
    services = visit.site.services
    if services and services.own_problems.is_draft(chosen) and not services.previewer.is_quick(chosen):
        raise HTTPException(409, "This problem is not ready for practice. Try another.")
    screen = visit.site.screens.of(chosen, services.live.assignments() if services else [], now())
    if not (key := screen.key(seed or 0)):
        return visit.page("practice_closed", visit.record(), problem=chosen)
    return _check(visit, form, Exercise.of(key, seed or 0, screen.is_homework))


@by_link.api_route("/{problem}", methods=["GET", "POST"])
def practise_by_link(visit: Linked, form: Form, problem: str, seed: Seed = None) -> Response:
    return practise(visit, form, problem, seed)


def _check(visit: Visit, form: Form, exercise: Exercise) -> Response:
    question = exercise.question
    if form.text("numbers") not in ("", exercise.name):
        raise HTTPException(409, "This problem has been given other numbers. Reload the page.")
    # While an answer is being typed, the page asks only how it is read.
    if visit.request.headers.get("accept") == "application/json":
        typed = {name: part for part in question.parts if (name := question.variable(part)) in form}
        return JSONResponse({name: vars(reading_of(part, form.text(name))) for name, part in typed.items()})
    answers = {part.name: form.text(question.variable(part)) for part in question.parts}
    results = exercise.mark(answers, visit.site.sandbox)
    outcome = exercise.outcome(results, gave_up="solution" in form)
    return visit.page(
        "practice",
        visit.record((question.key.problem.id, exercise.seed, outcome) if outcome else None),
        exercise=exercise,
        sheet=Sheet([question]),
        answers=answers,
        results=results,
        hinted=form.texts("hint"),
        is_solved=outcome is Outcome.SOLVED,
        with_solution="solution" in form or outcome is Outcome.SOLVED,
    )


@router.get("/explore")
@explore_by_link.get("/explore")
def explore(
    request: Request,
    temperature: Annotated[float, Query(ge=temperature_slider.COLDEST, le=temperature_slider.HOTTEST)] = 1,
    seed: Seed = None,
    again: bool = False,
    prompt: str = "",
) -> Response:
    seed = (seed or 0) + again
    chosen = temperature_slider.measured().get(prompt, temperature_slider.MADE_UP)
    shown = temperature_slider.explore(temperature, seed, chosen)
    return page(request, "explore", shown=shown, prompt=chosen, seed=seed, model=temperature_slider)
