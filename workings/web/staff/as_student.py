"""The page that shows staff an assignment as one student has it."""

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.common.times import now
from workings.course.submissions import eligibility_text
from workings.course.submissions.drafts import load_draft, parts_by_variable
from workings.course.submissions.eligibility import eligibility_of
from workings.course.submissions.tries import next_try
from workings.errors import WorkingsError
from workings.web.access import Named, staff_gate
from workings.web.pages import page

router = APIRouter(prefix="/staff/a/{name}", dependencies=[Depends(staff_gate)])


@router.get("/as-student")
def as_student(request: Request, assignment: Named, student: str = "") -> Response:
    """Looking starts no clock, and saves nothing."""
    if not (student or assignment.students):
        raise WorkingsError("Nobody has a sheet for this assignment.")
    chosen = assignment.find_student(student) if student else assignment.students[0]
    allowed = eligibility_of(assignment, chosen, now())
    sheets = [whole := assignment.sheet(allowed.sheet)]
    if assignment.is_mastery:
        sheets = [each.sheet for number in allowed.problems if (each := next_try(allowed.at(number)))]
    answers = load_draft(allowed, parts_by_variable(whole)).answers
    return page(
        request, "staff/as_student", allowed=allowed, sheets=sheets, answers=answers, terms=eligibility_text
    )
