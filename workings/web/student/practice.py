"""Practice, for anyone or through a personal link, and the temperature slider."""

import secrets
from collections import Counter
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from workings.course.submissions.drafts import reading_of
from workings.generators.handouts.sheet import Sheet
from workings.practice import temperature_slider
from workings.practice.menu import Menu
from workings.practice.tutoring import Exercise, Outcome
from workings.reports.student.practice_progress import suggestions
from workings.solutions.definition.catalog import Problem
from workings.web.access import Services, TheSite, practice_gate
from workings.web.forms import Form
from workings.web.link_auth import TheLinkUser, student_gate
from workings.web.pages import go, page
from workings.web.student.practice_visit import Visit

_SEEDS = 10**6
# How many seeds are tried for a variant in which some mistake can be made.
_SEEDS_TRIED = 30

Seed = Annotated[int | None, Query(ge=0, lt=10**18)]


async def _turn(site: TheSite) -> AsyncIterator[None]:
    async with site.practice_turns:
        yield


router = APIRouter(dependencies=[Depends(practice_gate)])
by_link = APIRouter(prefix="/s/{token}/practice", dependencies=[Depends(student_gate), Depends(_turn)])
explore_by_link = APIRouter(prefix="/s/{token}", dependencies=[Depends(student_gate), Depends(_turn)])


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
    suggested = suggestions(me.assignments(services), me.student, visit.menu, record, visit.asked)
    return visit.page("problems", record, suggested=suggested)


@router.api_route("/practice/{problem}", methods=["GET", "POST"])
def practise(visit: Stranger, form: Form, problem: str, seed: Seed = None) -> Response:
    if not (chosen := visit.menu.problems.get(problem)):
        raise HTTPException(404, "There is no such problem to practise.")
    if not visit.is_ready(chosen):
        raise HTTPException(409, "This problem is not ready for practice. Try another.")
    if seed is None and visit.request.method == "GET":
        seed = _fresh_seed(visit, chosen, visit.request.query_params.get("mistake", ""))
        return go(f"{visit.address(chosen)}?seed={seed}")
    if not (exercise := visit.exercise(chosen, seed or 0)):
        return visit.page("practice_closed", visit.record(), problem=chosen)
    return _check(visit, form, exercise)


def _fresh_seed(visit: Visit, problem: Problem, mistake: str) -> int:
    for _ in range(_SEEDS_TRIED if mistake in problem.definition.mistakes else 0):
        exercise = visit.exercise(problem, seed := secrets.randbelow(_SEEDS))
        if not exercise or mistake in exercise.question.key.mistakes:
            return seed
    return secrets.randbelow(_SEEDS)


@by_link.api_route("/{problem}", methods=["GET", "POST"])
def practise_by_link(visit: Linked, form: Form, problem: str, seed: Seed = None) -> Response:
    return practise(visit, form, problem, seed)


def _check(visit: Visit, form: Form, exercise: Exercise) -> Response:
    question = exercise.question
    if form.text("numbers") not in ("", exercise.name):
        raise HTTPException(409, "This problem has been given other numbers or parts. Reload the page.")
    # While an answer is being typed, the page asks only how it is read.
    if visit.request.headers.get("accept") == "application/json":
        typed = {name: part for part in exercise.asked if (name := question.variable(part)) in form}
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
        hinted=Counter([*form.texts("hinted"), *form.texts("hint")]),
        outcome=outcome,
        with_solution="solution" in form or outcome in (Outcome.SOLVED, Outcome.UNFINISHED),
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
