"""Makes addresses from the names of routes, under the path at which the app is served.

A route's name is its module's and its function's, such as `people.invite`. An address is only a path, as
the Host header is not trusted. Starlette's `url_for` uses that header, tries every route, and quotes nothing.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote, urlencode, urlsplit

from fastapi import APIRouter, FastAPI, Request
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from workings.store.assignment import Assignment

# What may follow the staff's first page in an address. A browser would resolve `..` and leave the course.
_WITHIN = re.compile(r"(?![^?#]*/(\.|%2e){2}([/?#]|\Z))([/?#][!-\[\]-~]*)?", re.IGNORECASE)


def add_routes(app: FastAPI, routers: Iterable[APIRouter], url: str) -> None:
    """Serves them at the public address `url`. Call it last, as other middleware needs `root_path` too."""
    routes: dict[str, APIRoute] = {}
    for router in routers:
        # `include_router` would analyse each route's parameters again, for every course that is opened.
        app.router.routes += router.routes
        for route in router.routes:
            assert isinstance(route, APIRoute)
            name = f"{route.endpoint.__module__.rpartition('.')[2]}.{route.name}"
            if routes.setdefault(name, route) is not route:
                raise ValueError(f"Two routes are named {name}. Give one of them `name=`.")
    app.state.routes, app.state.public_url = routes, urlsplit(url)
    app.add_middleware(_RootPath, public_path=urlsplit(url).path, routes=list(routes.values()))


class _RootPath:
    """Makes `root_path` the path by which browsers reach the app, and starts `path` with it."""

    def __init__(self, app: ASGIApp, public_path: str, routes: list[APIRoute]) -> None:
        self.app, self.public_path, self.routes = app, public_path, routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path, given = scope["path"], scope.get("root_path", "").rstrip("/")
            root = self.public_path or given
            inner = _after(given or root, path)
            # A proxy may have taken the root off already, and the root may be named like one of the routes.
            if root and not given and self._is_route(path) and not self._is_route(inner):
                inner = path
            # Changed in place, as the page about a crash is made outside all middleware.
            scope.update(root_path=root, path=root + (inner or "/"))
        await self.app(scope, receive, send)

    def _is_route(self, path: str) -> bool:
        return any(each.path_regex.match(path) for each in self.routes)


def _after(root: str, path: str) -> str:
    return path.removeprefix(root) if f"{path}/".startswith(f"{root}/") else path


def route_path(scope: Scope) -> str:
    """The request's path as routes write it, without the root."""
    return _after(scope["root_path"], scope["path"])


def root_of(request: Request) -> str:
    """Empty for an app that has a host to itself."""
    return quote(request.scope["root_path"])


def path_of(request: Request) -> str:
    """The request's own address, without its query."""
    return quote(request.scope["path"], errors="replace")


def url_for(request: Request, route: str, /, **values: object) -> str:
    """Values that the route's path does not take go in the query. A wrong name is a KeyError."""
    found: APIRoute = request.app.state.routes[route]
    segments = {
        name: quote(str(values.pop(name)), safe="", errors="replace") for name in found.param_convertors
    }
    return with_query(root_of(request) + found.path_format.format_map(segments), **values)


def public_url_for(request: Request, route: str, /, **values: object) -> str:
    """With the public address's host, for a link that is copied or sent elsewhere."""
    public = request.app.state.public_url
    return f"{public.scheme}://{public.netloc}{url_for(request, route, **values)}"


def staff_path(
    request: Request, assignment: Assignment, route: str = "report.class_report", /, **values: object
) -> str:
    return url_for(request, route, name=assignment.name, **values)


def with_query(path: str, /, **query: object) -> str:
    """Empty values are left out."""
    given = {name: value for name, value in query.items() if value not in ("", None)}
    return f"{path}?{urlencode(given)}" if given else path


def own_page(request: Request, address: str) -> str:
    """A form or a cookie may say where to go next, but only to one of this course's staff pages."""
    first = url_for(request, "report.assignments")
    return address if address.startswith(first) and _WITHIN.fullmatch(address, len(first)) else first
