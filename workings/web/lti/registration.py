"""An instructor's page for registering a platform, connecting its course, and taking its roster."""

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.actions.lti import ConnectCourse, MatchLaunch, PointLink, RegisterPlatform, RemovePlatform
from workings.actions.roster import Enrol
from workings.errors import WorkingsError
from workings.integrations import lti_links, lti_users
from workings.integrations.lti_connection import connected, connection_of
from workings.integrations.lti_signing import Signer
from workings.platforms.lti import registration
from workings.platforms.lti.messages import Standing
from workings.platforms.lti.registration import Registration
from workings.web.access import Services, TheSite, instructor_gate
from workings.web.addresses import url_for
from workings.web.forms import Form
from workings.web.pages import go, page
from workings.web.site import CourseServices, Site
from workings.web.staff.run_action import Runner

router = APIRouter(prefix="/staff/platform", dependencies=[Depends(instructor_gate)])


def by_hand(url: str, title: str, signer: Signer) -> dict[str, object]:
    """What a page needs for registering by hand, whether for a course or for a department."""
    return {
        "fields": {name: each.title for name, each in Registration.model_fields.items()},
        "url": url,
        "ours": registration,
        "canvas_key": registration.canvas_key(url, title),
        "public_key": signer.key.public,
    }


def _page(
    request: Request, site: Site, services: CourseServices, typed: dict[str, str], fault: str = ""
) -> Response:
    connection = connection_of(services.course.gradebook)
    enrolled = [each for each in services.course.gradebook.students().values() if each.is_enrolled]
    assignments = services.live.assignments()
    courses, strangers, unknown, links = {}, {}, [], []
    if connection:
        matcher = lti_users.Matcher(connection)
        unknown = [each for each in enrolled if connection.alias not in each.aliases]
        for key, each in connection.callers().items():
            if each.course != connection.course and each.standing is Standing.INSTRUCTOR:
                courses[key] = each
            elif each.course == connection.course and each.standing is Standing.STUDENT:
                strangers[key] = each
        strangers = {key: each for key, each in strangers.items() if not matcher.match(each)}
        links = [
            (key, each, lti_links.linked(connection, each, assignments))
            for key, each in connection.links().items()
            if each.assignment or each.column_url
        ]
    return page(
        request,
        "staff/platform",
        400 if fault else 200,
        fault=fault,
        connection=connection,
        assignments=assignments,
        links=links,
        courses=courses,
        strangers=strangers,
        enrolled=len(enrolled),
        unknown=unknown,
        department_platforms=services.department_platforms,
        **by_hand(site.url, services.course.settings.title or "workings", services.tools.own),
        typed=typed or (connection.platform.model_dump() if connection else {}),
    )


@router.get("")
def platform(request: Request, site: TheSite, services: Services) -> Response:
    return _page(request, site, services, {})


@router.post("")
def save(request: Request, site: TheSite, services: Services, runner: Runner, form: Form) -> Response:
    typed = {name: form.text(name) for name in ("kind", *Registration.model_fields)}
    try:
        given = Registration.typed(typed)
    except WorkingsError as fault:
        return _page(request, site, services, typed, str(fault))
    return runner.run(RegisterPlatform(given), runner.url_for("registration.platform"))


@router.post("/remove")
def remove(runner: Runner) -> Response:
    return runner.run(RemovePlatform(), runner.url_for("registration.platform"))


@router.post("/connect")
def connect_course(runner: Runner, form: Form) -> Response:
    return runner.run(ConnectCourse(form.text("caller")), runner.url_for("registration.platform"))


@router.post("/match")
def match(runner: Runner, form: Form) -> Response:
    return runner.run(
        MatchLaunch(form.text("caller"), form.text("student")), runner.url_for("registration.platform")
    )


@router.post("/link")
def point_link(runner: Runner, form: Form) -> Response:
    if not form.text("assignment"):
        raise WorkingsError("Choose the assignment that the link should open.")
    action = PointLink(form.text("assignment"), form.text("link"))
    return runner.run(action, runner.url_for("registration.platform"))


@router.post("/roster")
def take_roster(services: Services, runner: Runner) -> Response:
    connection = connected(services.course.gradebook)
    if not connection.members_url:
        raise WorkingsError(
            "The platform has not offered its list of members. Allow that service there, "
            "then open one of the assignments from it."
        )
    members = services.tools.of(connection).services.members(connection.members_url)
    action = Enrol(lti_users.roster_of(connection, members))
    return runner.run(action, runner.url_for("roster.students"), "The roster was taken from the platform.")


@router.post("/forget")
def forget_column(request: Request, services: Services, form: Form) -> Response:
    connected(services.course.gradebook).forget_column(form.text("column"))
    return go(url_for(request, "registration.platform"))
