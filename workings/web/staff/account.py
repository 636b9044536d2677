"""One's own account: the password, and signing out."""

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from workings.common.tokens import digest_of
from workings.course.accounts.staff import MIN_PASSWORD, Staff
from workings.errors import WorkingsError
from workings.web import rate_limits
from workings.web.access import LOGIN_COOKIE, Services, TheSite, staff_gate
from workings.web.forms import Form
from workings.web.pages import go, page, set_cookie
from workings.web.staff.run_action import TheActor

router = APIRouter(prefix="/staff", dependencies=[Depends(staff_gate)])


@router.get("/account")
def account(request: Request) -> Response:
    return page(request, "staff/account", shortest=MIN_PASSWORD)


@router.post("/account")
def change_password(
    request: Request, site: TheSite, services: Services, actor: TheActor, form: Form
) -> Response:
    login, old, new = request.cookies[LOGIN_COOKIE], form.text("old_password"), form.text("password")
    site.rates.spend(rate_limits.LOGINS, digest_of(login))
    if form.text("password_again") != new:
        raise WorkingsError("The new password was not typed twice alike, so nothing was changed.")
    return actor.act(
        services.course,
        lambda course, by: Staff(course.gradebook).change_password(login, old, new, by),
        "/staff/account",
        "A password was changed.",
    )


@router.post("/logout")
def log_out(request: Request, services: Services) -> Response:
    services.staff.log_out(request.cookies[LOGIN_COOKIE])
    response = go("/login")
    set_cookie(request, response, LOGIN_COOKIE, "", seconds=0)
    return response
