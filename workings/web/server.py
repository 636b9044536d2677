"""Starts the web server: opens its socket, prints its address, and runs uvicorn."""

import gc
import os
import re
import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from workings.common.urls import LOOPBACK_NAMES, origin_of
from workings.course.accounts.staff import Member, Role, Staff
from workings.course.prose.embedding import SentenceModel
from workings.course.prose.suggestions import Suggester
from workings.errors import WorkingsError
from workings.platforms.smtp import MailServer
from workings.store.course import Course
from workings.web.application import create_app
from workings.web.site import Site

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)


def run(
    folder: Path | None,
    host: str,
    port: int,
    public_url: str,
    new_login: bool,
    tell: Callable[[str], None],
    mail: MailServer | None = None,
    model: str = "",
    cluster: str = "",
    visitors_run_code: bool | None = None,
) -> None:
    if folder and visitors_run_code is not None:
        raise WorkingsError(
            "A course's own rule says whether visitors may run code. Set it with "
            f"`workings rules {folder} --{'' if visitors_run_code else 'no-'}visitors-run-code`."
        )
    if host not in LOOPBACK_NAMES and not public_url:
        raise WorkingsError(f"To listen on {host}, add --public-url with the address that people will type.")
    if model and not folder:
        raise WorkingsError("--suggest is for marking prose, so name a course too.")
    public_url = public_url and _checked(public_url)
    with ExitStack() as stack:
        course = stack.enter_context(Course(folder)) if folder else None
        if course:
            course.gradebook.database.check_integrity()
        listener = stack.enter_context(_listen(host, port))
        local_url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        # With no public address, only people on this computer can reach it.
        runs_code = not public_url if visitors_run_code is None else visitors_run_code
        site = stack.enter_context(Site(public_url or local_url, course, mail, cluster, runs_code))
        # Paths hold personal links, so requests are never logged.
        config = uvicorn.Config(
            create_app(site), access_log=False, log_level="warning", server_header=False, ws="none"
        )
        config.timeout_graceful_shutdown = 10
        if site.services:
            site.services.warm_up(tell)
            if model:
                tell(f"Loading {model}, to suggest marks. A download can take a minute.")
                site.services.suggester = Suggester(SentenceModel(model))
        elif cluster:
            site.code.warm_up(tell)
        # All this lasts as long as the server, so the collector need not pause requests to look through it.
        gc.freeze()
        listening = f" (listening on {local_url})" if public_url else ""
        tell(f"Serving at {site.url}{listening}. Ctrl+C stops it.")
        if site.url.startswith("http:") and urlsplit(site.url).hostname not in LOOPBACK_NAMES:
            tell("Without HTTPS, anyone on the network can read passwords and personal links.")
        tell(_way_in(site, Staff(course.gradebook), new_login) if course else "No course: practice only.")
        # Stopped by a service manager, it cleans up just as after Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _checked(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.rstrip("/"))
        if _PLAIN_PATH.fullmatch(parts.path) and not (parts.query or parts.fragment):
            return origin_of(url) + parts.path
    raise WorkingsError(
        f"--public-url must be like https://hw.example.edu or https://hw.example.edu/stats-101, not `{url}`."
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise WorkingsError(f"Cannot listen on {host}, port {port}: {cause}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _way_in(site: Site, staff: Staff, new_login: bool) -> str:
    if staff.has_instructor() and not new_login:
        return f"Staff sign in at {site.url}/login. For a lost password, start again with --new-login."
    token = staff.invite(Member("", Role.INSTRUCTOR))
    return (
        f"To set the instructor's name and password, open this link. It works once.\n{site.url}/join/{token}"
    )
