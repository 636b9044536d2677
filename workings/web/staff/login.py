"""Signing in, and accepting an invitation to the staff."""

from urllib.parse import unquote

from fastapi import APIRouter, Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.common.tokens import digest_of
from workings.course.accounts.staff import LOGIN_SECONDS, MIN_PASSWORD
from workings.errors import WorkingsError
from workings.web import rate_limits
from workings.web.access import LOGIN_COOKIE, NEXT_COOKIE, Services, TheSite, address_of, login_gate
from workings.web.addresses import own_page
from workings.web.cookies import delete_cookie, get_cookie, set_cookie
from workings.web.forms import Form
from workings.web.pages import go, page
from workings.web.site import CourseServices, Site

router = APIRouter(dependencies=[Depends(login_gate)])


def _wanted(request: Request, form: Form) -> str:
    return own_page(request, form.text("next") or unquote(get_cookie(request, NEXT_COOKIE)))


def _enter(request: Request, token: str, then: str = "") -> Response:
    response = go(own_page(request, then))
    if get_cookie(request, NEXT_COOKIE):
        delete_cookie(request, response, NEXT_COOKIE)
    set_cookie(request, response, LOGIN_COOKIE, token, LOGIN_SECONDS)
    return response


@router.get("/login")
def login_page(request: Request, services: Services, form: Form) -> Response:
    token, then = get_cookie(request, LOGIN_COOKIE), _wanted(request, form)
    # A browser sends no login to a course's old address, so someone who has one can be sent here.
    if get_cookie(request, NEXT_COOKIE) and services.staff.logged_in(token):
        return _enter(request, token, then)
    return page(request, "login", name="", fault="", then=then)


def _login_for(request: Request, site: Site, services: CourseServices, form: Form) -> str | None:
    guesser = address_of(request), digest_of(" ".join(form.text("name").casefold().split()))
    site.rates.spend(rate_limits.LOGINS, *guesser)
    if token := services.staff.log_in(form.text("name"), form.text("password")):
        site.rates.forgive(rate_limits.LOGINS, *guesser)
    return token


@router.post("/login")
def log_in(request: Request, site: TheSite, services: Services, form: Form) -> Response:
    name, then = form.text("name"), _wanted(request, form)
    if not (token := _login_for(request, site, services, form)):
        return page(request, "login", 403, name=name, fault="That name and password do not match.", then=then)
    return _enter(request, token, then)


def _join_page(request: Request, services: CourseServices, token: str, name: str, fault: str) -> Response:
    if not (invited := services.staff.invitation(token)):
        raise HTTPException(404, "This invitation has been used or has expired. Ask for a new one.")
    shown = {
        "invited": invited,
        "is_reset": bool(services.staff.member(invited.name)),
        "shortest": MIN_PASSWORD,
    }
    return page(request, "join", 400 if fault else 200, name=name, fault=fault, **shown)


@router.get("/join/{token}")
def invitation(request: Request, services: Services, token: str) -> Response:
    return _join_page(request, services, token, "", "")


@router.post("/join/{token}")
def join(request: Request, site: TheSite, services: Services, form: Form, token: str) -> Response:
    try:
        return _enter(request, services.staff.join(token, form.text("name"), form.text("password")))
    except WorkingsError as error:
        # The first of two clicks uses the invitation up, and the browser shows the answer to the second.
        if not services.staff.invitation(token) and (login := _login_for(request, site, services, form)):
            return _enter(request, login)
        return _join_page(request, services, token, form.text("name"), str(error))
