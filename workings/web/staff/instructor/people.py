"""An instructor's pages about the staff."""

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions.performing import perform
from workings.course.accounts.staff import INVITATION_DAYS, Member, Role, Staff, tidy_name
from workings.errors import WorkingsError
from workings.store.course import Course
from workings.store.journal import Author
from workings.web.access import TheOffice, TheSite, Who, instructor_gate, with_query
from workings.web.forms import Form, Posted
from workings.web.pages import go, page
from workings.web.staff.run_action import TheActor

HOME = "/staff/people"

router = APIRouter(prefix=HOME, dependencies=[Depends(instructor_gate)])


def _someone_else(form: Posted, who: Member) -> str:
    """An instructor cannot remove or demote themselves, so a course always keeps one."""
    if (name := tidy_name(form.text("name"))).casefold() == who.name.casefold():
        raise WorkingsError("That is your own name. Another instructor can change your account.")
    return name


def _role(form: Posted) -> Role:
    return Role.INSTRUCTOR if form.text("role") == Role.INSTRUCTOR else Role.TA


@router.get("")
def staff_list(request: Request, site: TheSite, office: TheOffice, invitee: str = "") -> Response:
    tokens = office.staff.invited(office.course.secret)
    links = {each: token and f"{site.url}/join/{token}" for each, token in tokens.items()}
    newest = next((each for each in links if each.name.casefold() == invitee.casefold()), None)
    members = office.staff.members()
    return page(request, "staff/people", members=members, links=links, newest=newest, days=INVITATION_DAYS)


@router.post("")
def invite(
    request: Request, site: TheSite, office: TheOffice, who: Who, actor: TheActor, form: Form
) -> Response:
    invitee = Member(_someone_else(form, who), _role(form))

    def deed(course: Course, author: Author) -> None:
        Staff(course.gradebook).invite(invitee, course.secret, author)

    perform(office.course, deed, actor.author("A link was asked for."))
    if actor.is_script:
        return staff_list(request, site, office, invitee.name)
    return go(with_query(HOME, invitee=invitee.name))


@router.post("/withdraw")
def withdraw(office: TheOffice, actor: TheActor, form: Form) -> Response:
    name, why = form.text("name"), "The link is not needed."
    return actor.act(office.course, lambda course, by: Staff(course.gradebook).withdraw(name, by), HOME, why)


@router.post("/role")
def change_role(office: TheOffice, who: Who, actor: TheActor, form: Form) -> Response:
    name, role, why = _someone_else(form, who), _role(form), "The staff changed."
    return actor.act(
        office.course, lambda course, by: Staff(course.gradebook).set_role(name, role, by), HOME, why
    )


@router.post("/remove")
def remove(office: TheOffice, who: Who, actor: TheActor, form: Form) -> Response:
    name, why = _someone_else(form, who), "The staff changed."
    # Release 0.1 had this one form for an account and for its link. The smaller loss comes first.
    if actor.is_script and office.staff.has_link(name):
        return withdraw(office, actor, form)
    return actor.act(
        office.course, lambda course, by: Staff(course.gradebook).set_role(name, None, by), HOME, why
    )
