"""An instructor's pages about the staff."""

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions.performing import perform
from workings.course.accounts.staff import INVITATION_DAYS, Member, Role, Staff, tidy_name
from workings.errors import WorkingsError
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.web.access import Services, TheSite, Who, instructor_gate, with_query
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
def staff_list(request: Request, site: TheSite, services: Services, invitee: str = "") -> Response:
    tokens = services.staff.invited(services.course.secret)
    links = {each: token and f"{site.url}/join/{token}" for each, token in tokens.items()}
    newest = next((each for each in links if each.name.casefold() == invitee.casefold()), None)
    members = services.staff.members()
    return page(request, "staff/people", members=members, links=links, newest=newest, days=INVITATION_DAYS)


@router.post("")
def invite(
    request: Request, site: TheSite, services: Services, who: Who, actor: TheActor, form: Form
) -> Response:
    invitee = Member(_someone_else(form, who), _role(form))

    def deed(course: Course, context: ActionContext) -> None:
        Staff(course.gradebook).invite(invitee, course.secret, context)

    perform(services.course, deed, actor.context("A link was asked for."))
    if actor.is_script:
        return staff_list(request, site, services, invitee.name)
    return go(with_query(HOME, invitee=invitee.name))


@router.post("/withdraw")
def withdraw(services: Services, actor: TheActor, form: Form) -> Response:
    name, why = form.text("name"), "The link is not needed."
    return actor.act(
        services.course, lambda course, by: Staff(course.gradebook).withdraw(name, by), HOME, why
    )


@router.post("/role")
def change_role(services: Services, who: Who, actor: TheActor, form: Form) -> Response:
    name, role, why = _someone_else(form, who), _role(form), "The staff changed."
    return actor.act(
        services.course, lambda course, by: Staff(course.gradebook).set_role(name, role, by), HOME, why
    )


@router.post("/remove")
def remove(services: Services, who: Who, actor: TheActor, form: Form) -> Response:
    name, why = _someone_else(form, who), "The staff changed."
    # Release 0.1 had this one form for an account and for its link. The smaller loss comes first.
    if actor.is_script and services.staff.has_link(name):
        return withdraw(services, actor, form)
    return actor.act(
        services.course, lambda course, by: Staff(course.gradebook).set_role(name, None, by), HOME, why
    )
