"""An instructor's pages for writing the course's own problems."""

import re
from collections.abc import AsyncIterator, Sequence
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from workings.autograder.kinds.python.permission import SETTING, may_run
from workings.autograder.sandbox.runner import Sandbox
from workings.course.assignments import problem_files, set_files
from workings.course.assignments.paste_lines import paste_lines
from workings.course.assignments.problem_files import OwnFile, StaleEdit
from workings.course.assignments.upload_checks import SUFFIXES
from workings.errors import WorkingsError
from workings.generators.scaffold import next_id
from workings.jobs.problem_index import all_entries
from workings.jobs.problem_preview import SEEDS, Draft
from workings.solutions.definition.attachments import MAX_STUDENT_FILE_BYTES
from workings.solutions.definition.catalog import PROBLEMS_FOLDER, SET_FILE, SHIPPED, Catalog, ProblemSet
from workings.solutions.language.rounding import DEFAULT_DECIMALS
from workings.web.access import Services, instructor_gate
from workings.web.addresses import url_for
from workings.web.forms import Form, Posted
from workings.web.pages import go, page, without_paths
from workings.web.site import CourseServices
from workings.web.staff.instructor.problem_lists import ProblemList

DECIMALS = range(1, 11)


def _unwritten(error: OSError) -> str:
    return f"The server could not write the file ({error.strerror})."


async def explaining_the_disk() -> AsyncIterator[None]:
    try:
        yield
    except OSError as error:
        raise WorkingsError(_unwritten(error)) from None


router = APIRouter(
    prefix="/staff/write", dependencies=[Depends(instructor_gate), Depends(explaining_the_disk)]
)


def uploads_in(form: Posted) -> list[tuple[str, bytes]]:
    """Reads no more of a file than it takes to refuse it."""
    form.file("upload")
    return [
        (each.filename or "", each.file.read(MAX_STUDENT_FILE_BYTES + 1)) for each in form.uploads("upload")
    ]


def runs_python(services: CourseServices) -> bool:
    """As course.yaml has it now, and not as it did when the server started."""
    return may_run(ProblemSet("", services.course.folder / PROBLEMS_FOLDER, {}))


def _allow_python(request: Request, services: CourseServices, form: Posted) -> Response:
    if "trusted" not in form:
        raise WorkingsError("Tick the box to say that you trust the problems' authors.")
    # With no isolation, that Python could do all that the server can.
    with Sandbox() as sandbox:
        if sandbox.why_no_isolation():
            raise WorkingsError(
                "This server cannot isolate code, so only whoever runs it can allow Python. "
                f"Ask them to put `{SETTING}: true` in course.yaml."
            )
    services.course.choose_to_run_python()
    return go(url_for(request, "authoring.own_problems", done="python"))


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
    request: Request,
    services: CourseServices,
    file: OwnFile,
    form: Posted,
    is_stale: bool = False,
    uploaded: Sequence[str] = (),
    refusal: str = "",
) -> Response:
    text = form.texts("text")[0] if form.texts("text") else file.text
    seed = _whole(form, "seed", range(10**9), 1) + ("again" in form)
    decimals = _whole(form, "decimals", DECIMALS, DEFAULT_DECIMALS)
    answers = {name: form.text(name) for name in form.data if re.match(r"q\d+_", name)}
    draft = Draft(services.course.folder, file, text, seed, decimals, {} if "again" in form else answers)
    return page(
        request,
        "staff/problem_editor",
        409 if is_stale else 400 if refusal else 200,
        draft=draft,
        preview=services.previewer.check(draft),
        remark=lambda message: _Remark.on(draft, without_paths(message, services.course)),
        version=form.text("version") or file.version,
        is_stale=is_stale,
        declared=_line_of(text, request.query_params.get("declared", "")),
        assignments=_assignments_using(services, file),
        decimals={each: each for each in DECIMALS},
        seeds=SEEDS,
        files=sorted(set_files.files_in(file.set.folder), key=lambda each: each.name not in uploaded),
        paste_lines=paste_lines,
        suffixes=SUFFIXES,
        uploaded=uploaded,
        refusal=refusal,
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
    catalog = Catalog.of_course(services.course.folder)
    listed = ProblemList(all_entries(catalog), request.query_params)
    own = {name: each for name, each in catalog.sets.items() if each.folder.parent != SHIPPED}
    has_python = any(each.is_own and each.has_python for each in listed.entries)
    return page(
        request,
        "staff/own_problems",
        listed=listed,
        next_ids={name: next_id(name, each.problems) for name, each in own.items()},
        # A set with no problem has no entries to be listed by.
        empty=[name for name, each in own.items() if not each.problems],
        shipped=sorted(catalog.sets.keys() - own.keys()),
        waits_for_consent=has_python and not runs_python(services),
    )


@router.post("")
def start(request: Request, services: Services, form: Form) -> Response:
    folder, set_name = services.course.folder, form.text("set")
    if "run_python" in form:
        return _allow_python(request, services, form)
    if name := form.text("problem"):
        file = problem_files.start_problem(folder, set_name, name).path.name
        return go(url_for(request, "authoring.edit", name=set_name, file=file))
    problem_files.start_set(folder, set_name)
    problems = Catalog.of_course(folder).set(set_name).problems
    if len(problems) == 1:
        return go(url_for(request, "authoring.edit", name=set_name, file=problems[0].path.name))
    return go(url_for(request, "authoring.own_problems"))


@router.get("/{name}/{file}")
def edit(request: Request, services: Services, opened: Opened, form: Form) -> Response:
    return _editor(request, services, opened, form)


@router.post("/{name}/{file}")
def try_out(request: Request, services: Services, opened: Opened, form: Form) -> Response:
    if "attach" in form:
        return _attach(request, services, opened, form)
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
    return go(url_for(request, "authoring.edit", name=opened.set.name, file=opened.name, done="saved"))


def _attach(request: Request, services: CourseServices, opened: OwnFile, form: Posted) -> Response:
    """The upload comes with the editor's own form, so the page comes back with the text as it was typed."""
    try:
        names = set_files.add(opened.set.folder, uploads_in(form))
    except WorkingsError as error:
        return _editor(request, services, opened, form, refusal=error.message)
    except OSError as error:
        return _editor(request, services, opened, form, refusal=_unwritten(error))
    return _editor(request, services, _file(services, opened.set.name, opened.name), form, uploaded=names)


@router.post("/{name}/{file}/remove")
def remove(request: Request, services: Services, name: str, file: str, form: Form) -> Response:
    if "sure" not in form or file == SET_FILE:
        raise WorkingsError("Tick the box to say that the problem may be removed.")
    # It is gone already after a double click.
    if opened := problem_files.find_file(services.course.folder, name, file):
        if using := _assignments_using(services, opened):
            raise WorkingsError(f"This problem is part of {', '.join(using)}, so it cannot be removed.")
        opened.put_away()
    return go(url_for(request, "authoring.own_problems", done="removed"))
