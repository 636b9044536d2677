"""The administrator's pages for allowing platforms."""

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.errors import WorkingsError
from workings.integrations.lti_signing import Signer, platform_url
from workings.platforms.lti.registration import Registration
from workings.store.allowed_platforms import AllowedPlatforms
from workings.web.access import instructor_gate
from workings.web.addresses import url_for
from workings.web.department.courses import Courses, TheCourses
from workings.web.forms import Form
from workings.web.lti.registration import by_hand
from workings.web.lti.self_registration import REGISTER_PATH
from workings.web.pages import go, page

router = APIRouter(prefix="/staff/platforms", dependencies=[Depends(instructor_gate)])


def _platforms(courses: Courses) -> AllowedPlatforms:
    return AllowedPlatforms(courses.department.folder)


def _list(request: Request, courses: Courses, address: str = "", fault: str = "") -> Response:
    shown = {"platforms": _platforms(courses).all(), "address": address, "fault": fault}
    return page(request, "lti/platforms", 400 if fault else 200, **shown)


@router.get("")
def list_platforms(request: Request, courses: TheCourses) -> Response:
    return _list(request, courses)


@router.post("")
def add(request: Request, courses: TheCourses, form: Form) -> Response:
    try:
        platform = _platforms(courses).add(form.text("address"))
    except WorkingsError as fault:
        return _list(request, courses, form.text("address"), fault.message)
    return go(url_for(request, "platforms.show", name=platform.name))


def _page(request: Request, courses: Courses, name: str, typed: dict[str, str], fault: str = "") -> Response:
    if not (platform := (platforms := _platforms(courses)).find(name)):
        raise HTTPException(404, "There is no such platform.")
    url, saved = platform_url(courses.url, name), platform.registration
    return page(
        request,
        "lti/platform",
        400 if fault else 200,
        fault=fault,
        platform=platform,
        invitation=platform.open_token and f"{url}{REGISTER_PATH}/{platform.open_token}",
        typed=typed or (saved.model_dump() if saved else {"site": platform.address}),
        **by_hand(url, "workings", Signer(platforms.key_file(name), url)),
    )


@router.get("/{name}")
def show(request: Request, courses: TheCourses, name: str) -> Response:
    return _page(request, courses, name, {})


@router.post("/{name}")
def save(request: Request, courses: TheCourses, form: Form, name: str) -> Response:
    typed = {each: form.text(each) for each in ("kind", *Registration.model_fields)}
    try:
        with _platforms(courses).changing(name) as platform:
            platform.register(Registration.typed(typed))
    except WorkingsError as fault:
        return _page(request, courses, name, typed, fault.message)
    return go(url_for(request, "platforms.show", name=name, done="saved"))


@router.post("/{name}/invite")
def invite(request: Request, courses: TheCourses, name: str) -> Response:
    with _platforms(courses).changing(name) as platform:
        platform.invite()
    return go(url_for(request, "platforms.show", name=name))


@router.post("/{name}/remove")
def remove(request: Request, courses: TheCourses, name: str) -> Response:
    _platforms(courses).remove(name)
    return go(url_for(request, "platforms.list_platforms"))
