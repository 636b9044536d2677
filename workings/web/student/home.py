"""A student's own pages: their course, the notebook, feedback, regrade requests and solutions."""

import re
from collections import defaultdict
from concurrent.futures import wait
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.common.files import file_stem
from workings.common.times import now
from workings.course.assignments.handouts import notebook_for
from workings.course.grades import regrade_requests
from workings.course.grades.overrides import find_part, labels_of
from workings.course.grades.scoring import Grade, unseen_note, with_attempt
from workings.course.prose.figures import pictures_in
from workings.course.submissions import eligibility_text, tries
from workings.course.submissions.drafts import has_unsubmitted_work
from workings.course.submissions.eligibility import Eligibility, open_solutions
from workings.errors import WorkingsError
from workings.reports.student.course_overview import IN_FULL, overview
from workings.reports.student.feedback import problem_html
from workings.reports.student.status_text import late_note
from workings.solutions.rendering.templates import from_macro
from workings.store.policy_choices import Feedback
from workings.store.records import Attempt
from workings.web.access import Services
from workings.web.forms import Form
from workings.web.link_auth import AssignmentUser, Me, TheLinkUser, student_gate
from workings.web.pages import download, go, page

# Code that takes longer than this goes on running after the receipt is shown.
_CODE_SECONDS = 0.8
_DOUBLE_CLICK_SECONDS = 5

router = APIRouter(prefix="/s/{token}", dependencies=[Depends(student_gate)])


def standing_page(
    request: Request,
    me: AssignmentUser,
    template: str,
    allowed: Eligibility,
    status: int = 200,
    **more: object,
) -> Response:
    addresses = {each.id: _address(me, position) for position, each in enumerate(_files(me), start=1)}
    is_held = me.assignment.policy.hold_marks
    return page(
        request,
        template,
        status,
        allowed=allowed,
        terms=eligibility_text,
        addresses=addresses,
        is_held=is_held,
        **more,
    )


def _files(me: AssignmentUser) -> list[Attempt]:
    """Addresses hold a position in this list, so they cannot name anyone else's file."""
    return me.assignment.course.gradebook.attempts(me.assignment.id, me.student.id)


def _address(me: AssignmentUser, position: int) -> str:
    return me.at("home.feedback", number=position)


def _address_of(me: AssignmentUser, attempt: Attempt) -> str:
    return _address(me, 1 + [each.id for each in _files(me)].index(attempt.id))


def file_at(me: AssignmentUser, position: int) -> Attempt:
    files = _files(me) if not me.assignment.is_timetabled or me.eligibility().is_open else []
    if not 1 <= position <= len(files):
        raise HTTPException(404, "You have no such submission.")
    return files[position - 1]


def _appeals(me: AssignmentUser) -> list[regrade_requests.Appeal]:
    # A reply could reveal a mark that is being held back.
    return [] if me.assignment.policy.hold_marks else regrade_requests.appeals_of(me.assignment, me.student)


def cost_in(text: str) -> float | None:
    """The cost that a form's page told the student of."""
    return float(text) if re.fullmatch(r"\d(\.\d+)?(e-\d+)?", text) else None


def to_receipt(me: AssignmentUser, services: Services, attempt: Attempt, form: Form) -> Response:
    if not attempt.is_final and attempt.by_link:
        wait([services.code.start(me.assignment, attempt)], _CODE_SECONDS)
    # After a double click, the student need not be told that the file was sent before.
    is_old = (form.arrived - attempt.received_at).total_seconds() > _DOUBLE_CLICK_SECONDS
    return go(_address_of(me, attempt) + ("?done=before" if is_old else ""))


@router.get("")
@router.get("/", name="home_with_slash")
def home(request: Request, me: TheLinkUser, services: Services, show: str = "") -> Response:
    if not isinstance(me, AssignmentUser):
        term = overview(
            services.course,
            services.live.assignments(),
            me.student,
            now(),
            None if show == "all" else IN_FULL,
        )
        return page(request, "course", term=term, terms=eligibility_text)
    allowed = me.eligibility()
    if not allowed.is_open:
        return standing_page(request, me, "not_open", allowed)
    return standing_page(
        request,
        me,
        "home",
        allowed,
        appeals=_appeals(me),
        labels=labels_of(allowed.grade),
        late_note=late_note,
        unseen_note=unseen_note,
        has_unsubmitted_work=has_unsubmitted_work(allowed),
        largest=me.largest_notebook,
    )


@router.get("/notebook")
def notebook(me: Me) -> Response:
    if me.assignment.is_mastery:
        return go(me.home)
    text = notebook_for(me.assignment, me.student, me.as_a_reader().sheet)
    return download(f"{file_stem(me.student.id)}.ipynb", text.encode())


@router.get("/attempts/{number}")
def feedback(request: Request, me: Me, services: Services, number: int) -> Response:
    # This is read before the marks are, so a run that ends in between only costs one more refresh.
    is_running = services.code.is_running(file_at(me, number))
    attempt, allowed = file_at(me, number), me.eligibility()
    is_shown = not attempt.fault and not me.assignment.policy.hold_marks
    graded = with_attempt(allowed.grade, attempt) if is_shown else None
    if graded and attempt.numbers:
        if not graded.results:
            raise HTTPException(404, "The problem of this try has been taken off the homework.")
        allowed = allowed.at(*graded.results)
    return standing_page(
        request,
        me,
        "try" if attempt.numbers else "attempt",
        allowed,
        attempt=attempt,
        position=number,
        graded=graded,
        solution_of=tries.solution_after_a_miss,
        has_next_try=bool(attempt.numbers and not allowed.refusal and tries.next_try(allowed)),
        unseen_note=unseen_note,
        problems=_marked_problems(me, graded, allowed.level) if graded else [],
        is_running=is_running and not attempt.is_final,
        late_note=late_note,
    )


def _marked_problems(me: AssignmentUser, graded: Grade, level: Feedback) -> list[Markup]:
    """Each with the student's requests for a regrade, beneath the parts that they are about."""
    assert graded.attempt and graded.marked
    appeals, pictures = defaultdict[str, str](str), pictures_in(graded)
    for each in _appeals(me):
        if each.is_about(graded.attempt):
            appeals[each.request.variable] += from_macro("web/standing.html.j2", "appeal", each)
    pairs = zip(graded.marked.sheet.questions, graded.marked.results, strict=True)
    return [problem_html(question, result, level, pictures, appeals) for question, result in pairs]


@router.get("/attempts/{number}/file")
def own_file(me: Me, number: int) -> Response:
    attempt = file_at(me, number)
    name = attempt.file_name.rpartition("/")[2]
    return download(name, me.assignment.course.gradebook.file(attempt.digest))


@router.post("/regrade")
def ask_for_regrade(me: Me, form: Form) -> Response:
    if not (allowed := me.eligibility()).is_open:
        raise WorkingsError(allowed.refusal)
    grade = allowed.grade
    regrade_requests.appeal(grade, form.text("part"), form.text("reason"))
    attempt = grade.attempt_at(find_part(grade, form.text("part")).variable)
    assert attempt
    return go(f"{_address_of(me, attempt)}#{quote(form.text('part'), safe='')}")


@router.get("/solutions")
def solutions(request: Request, me: Me) -> Response:
    return page(request, "solutions", sheet=open_solutions(me.assignment, me.student))
