"""An instructor's pages for writing the course's own problems."""

import re
from collections.abc import AsyncIterator
from typing import Annotated, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from workings.course.assignments import problem_files
from workings.course.assignments.problem_files import OwnFile, StaleEdit
from workings.errors import WorkingsError
from workings.generators.scaffold import next_id
from workings.jobs.problem_preview import SEEDS, Draft
from workings.solutions.definition.catalog import SET_FILE, Catalog
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.web.access import Services, instructor_gate
from workings.web.forms import Form, Posted
from workings.web.pages import go, page, without_paths
from workings.web.site import CourseServices

HOME = "/staff/write"
DECIMALS = range(1, 11)


async def explaining_the_disk() -> AsyncIterator[None]:
    try:
        yield
    except OSError as error:
        raise WorkingsError(f"The server could not write the file ({error.strerror}).") from None


router = APIRouter(prefix=HOME, dependencies=[Depends(instructor_gate), Depends(explaining_the_disk)])


def address_of(set_name: str, file: str) -> str:
    return f"{HOME}/{quote(set_name, safe='')}/{quote(file, safe='')}"


def _file(services: Services, name: str, file: str) -> OwnFile:
    if not (found := problem_files.find_file(services.course.folder, name, file)):
        raise HTTPException(404, "The course has no such problem. It may have been removed or renamed.")
    return found


Opened = Annotated[OwnFile, Depends(_file)]


class _Remark(NamedTuple):
    """A message, and the line of the draft that it is about."""

    message: str
    line: int | None = None
    source: str = ""

    @classmethod
    def on(cls, draft: Draft, message: str) -> "_Remark":
        found = re.match(rf"(?s)(?:.*?[/\\])?{re.escape(draft.file.name)}(?:, line (\d+))?: (.*)", message)
        if not found or not found[1]:
            return cls(found[2] if found else message)
        lines = draft.text.rstrip("\n").split("\n")
        line = min(int(found[1]), len(lines))
        return cls(found[2], line, lines[line - 1].strip()[:200])


def _assignments_using(services: CourseServices, file: OwnFile) -> list[str]:
    ids = {each.id for each in file.set.problems if file.name in (each.path.name, SET_FILE)}
    return [each.name for each in services.live.assignments() if ids & set(each.contents.problems.values())]


def _editor(
    request: Request, services: CourseServices, file: OwnFile, form: Posted, is_stale: bool = False
) -> Response:
    text = form.texts("text")[0] if form.texts("text") else file.text
    seed = _whole(form, "seed", range(10**9), 1) + ("again" in form)
    decimals = _whole(form, "decimals", DECIMALS, DEFAULT_DECIMALS)
    answers = {name: form.text(name) for name in form.data if re.match(r"q\d+_", name)}
    draft = Draft(services.course.folder, file, text, seed, decimals, {} if "again" in form else answers)
    return page(
        request,
        "write",
        409 if is_stale else 200,
        draft=draft,
        preview=services.previewer.check(draft),
        remark=lambda message: _Remark.on(draft, without_paths(message, services.course)),
        version=form.text("version") or file.version,
        is_stale=is_stale,
        declared=_line_of(text, request.query_params.get("declared", "")),
        assignments=_assignments_using(services, file),
        decimals={each: each for each in DECIMALS},
        seeds=SEEDS,
    )


def _line_of(text: str, mistake: str) -> tuple[str, int] | None:
    """A mistake that has just been written in, and its line."""
    found = re.search(rf"\b{mistake}\"?:", text) if re.fullmatch(r"\w{1,60}", mistake) else None
    return (mistake, text.count("\n", 0, found.start()) + 1) if found else None


def _whole(form: Posted, name: str, allowed: range, default: int) -> int:
    """A bad value must not cost the author their text."""
    typed = form.text(name)[:10]
    return int(typed) if typed.isdecimal() and int(typed) in allowed else default


@router.get("")
def own_problems(request: Request, services: Services) -> Response:
    catalog, own = Catalog.of_course(services.course.folder), problem_files.own_sets(services.course.folder)
    shipped = sorted(catalog.sets.keys() - {each.name for each in own})
    return page(request, "writing", sets=own, shipped=shipped, address=address_of, next_id=next_id)


@router.post("")
def start(services: Services, form: Form) -> Response:
    folder, set_name = services.course.folder, form.text("set")
    if name := form.text("problem"):
        return go(address_of(set_name, problem_files.start_problem(folder, set_name, name).path.name))
    problem_files.start_set(folder, set_name)
    problems = Catalog.of_course(folder).set(set_name).problems
    return go(address_of(set_name, problems[0].path.name) if len(problems) == 1 else HOME)


@router.get("/{name}/{file}")
def edit(request: Request, services: Services, opened: Opened, form: Form) -> Response:
    return _editor(request, services, opened, form)


@router.post("/{name}/{file}")
def try_out(request: Request, services: Services, opened: Opened, form: Form) -> Response:
    if "save" not in form and "overwrite" not in form:
        return _editor(request, services, opened, form)
    if not form.texts("text"):
        raise WorkingsError("No text arrived, so nothing was saved. Reload the page.")
    try:
        version = opened.save(form.texts("text")[0], form.text("overwrite") or form.text("version"))
    except StaleEdit:
        return _editor(request, services, _file(services, opened.set.name, opened.name), form, is_stale=True)
    if request.headers.get("accept") == "application/json":
        return JSONResponse({"version": version})
    return go(f"{address_of(opened.set.name, opened.name)}?done=saved")


@router.post("/{name}/{file}/remove")
def remove(services: Services, name: str, file: str, form: Form) -> Response:
    if "sure" not in form or file == SET_FILE:
        raise WorkingsError("Tick the box to say that the problem may be removed.")
    # It is gone already after a double click.
    if opened := problem_files.find_file(services.course.folder, name, file):
        if using := _assignments_using(services, opened):
            raise WorkingsError(f"This problem is part of {', '.join(using)}, so it cannot be removed.")
        opened.put_away()
    return go(f"{HOME}?done=removed")
