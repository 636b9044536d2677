"""Starts the web server: opens its socket, prints its address, and runs uvicorn."""

import gc
import os
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from starlette.types import ASGIApp

from workings.common.files import write_text
from workings.common.urls import LOOPBACK_NAMES, origin_of
from workings.course.accounts.staff import Member, Role, Staff
from workings.course.prose.embedding import SentenceModel
from workings.course.prose.suggestions import Suggester
from workings.errors import WorkingsError, counted
from workings.jobs.code_runner import CodeRunner
from workings.platforms.smtp import MailServer
from workings.store.course import Course
from workings.store.department import Department, is_department, looks_like_course
from workings.web.application import create_app
from workings.web.department.application import DepartmentApp
from workings.web.department.courses import Courses
from workings.web.log import is_system_journal, private_log
from workings.web.site import Site

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_OPEN_FILES = 10_240
_LINK_FILE = "sign-in-link.txt"
# A course's .gitignore leaves out every folder but its problems.
_PRIVATE_FOLDER = ".server"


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
    backups: Path | None = None,
) -> None:
    of_courses = folder if folder and _holds_courses(folder) else None
    if folder and visitors_run_code is not None:
        raise WorkingsError(
            "A course's own rule says whether visitors may run code. Set it with `workings rules "
            f"{'COURSE' if of_courses else folder} --{'' if visitors_run_code else 'no-'}visitors-run-code`."
        )
    if host not in LOOPBACK_NAMES and not public_url:
        raise WorkingsError(f"To listen on {host}, add --public-url with the address that people will type.")
    if model and not folder:
        raise WorkingsError("--suggest is for marking prose, so name a course too.")
    if backups and not of_courses:
        raise WorkingsError("--backups is for a folder of courses. For one course, use `workings backup`.")
    public_url = public_url and _checked(public_url)
    with ExitStack() as stack:
        course = stack.enter_context(Course(folder)) if folder and not of_courses else None
        if course:
            course.gradebook.database.check_integrity()
        listener = stack.enter_context(_listen(host, port))
        local_url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        url = public_url or local_url
        if model:
            tell(f"Loading {model}, to suggest marks. A download can take a minute.")
        embed = SentenceModel(model) if model else None
        stack.enter_context(private_log())
        app: ASGIApp
        if of_courses:
            _allow_more_open_files()
            department = stack.enter_context(Department(of_courses))
            _describe(department, cluster, tell)
            courses = stack.enter_context(Courses(department, url, mail, cluster, embed, backups))
            app, way_in = DepartmentApp(courses), _administrators_way_in(courses, new_login)
        else:
            # With no public address, only people on this computer can reach it.
            runs_code = not public_url if visitors_run_code is None else visitors_run_code
            site = stack.enter_context(Site(url, course, mail, cluster, runs_code))
            app, way_in = create_app(site), "No course: practice only."
            if site.services:
                site.services.warm_up(tell)
                site.services.suggester = Suggester(embed) if embed else None
                way_in = _way_in(url, site.services.staff, new_login, "Staff", "instructor")
                way_in = _out_of_the_journal(way_in, site.services.course.folder / _PRIVATE_FOLDER)
            elif cluster:
                site.code.warm_up(tell)
            # All this lasts as long as the server, so the collector need not pause requests for it.
            gc.freeze()
        # Paths hold personal links, so requests are never logged.
        config = uvicorn.Config(
            app, access_log=False, log_config=None, log_level="warning", server_header=False, ws="none"
        )
        config.timeout_graceful_shutdown = 10
        listening = f" (listening on {local_url})" if public_url else ""
        tell(f"Serving at {url}{listening}. Ctrl+C stops it.")
        if url.startswith("http:") and urlsplit(url).hostname not in LOOPBACK_NAMES:
            tell("Without HTTPS, anyone on the network can read passwords and personal links.")
        tell(way_in)
        # Stopped by a service manager, it cleans up just as after Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _holds_courses(folder: Path) -> bool:
    if is_department(folder):
        return True
    if not looks_like_course(folder):
        raise WorkingsError(
            f"{folder} is not a course folder, nor a folder of courses.",
            remedy=f"Make a course with `workings init {folder}`, or serve an empty folder as a department.",
        )
    return False


def _describe(department: Department, cluster: str, tell: Callable[[str], None]) -> None:
    tell(f"{department.folder} is a department, with {counted(len(department.names()), 'course')}.")
    for name, why in department.unserved().items():
        tell(f"The folder `{name}` is not served. {why}")
    with closing(CodeRunner([], cluster)) as code:
        code.check(tell)


def _allow_more_open_files() -> None:
    """Each course holds a few, and macOS begins with a limit of 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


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


def _way_in(url: str, staff: Staff, new_login: bool, people: str, first: str) -> str:
    if staff.has_instructor() and not new_login:
        return f"{people} sign in at {url}/login. For a lost password, start again with --new-login."
    token = staff.invite(Member("", Role.INSTRUCTOR))
    return f"To set the {first}'s name and password, open this link. It works once.\n{url}/join/{token}"


def _administrators_way_in(courses: Courses, new_login: bool) -> str:
    own, url = courses.department.own, courses.admin_site.url
    text = _way_in(url, Staff(own.gradebook), new_login, "Administrators", "administrator")
    return _out_of_the_journal(text, own.folder)


def _out_of_the_journal(text: str, folder: Path) -> str:
    """Many accounts may read systemd's journal, so there a link that signs in goes to a file."""
    (file := folder / _LINK_FILE).unlink(missing_ok=True)
    if "/join/" not in text or not is_system_journal():
        return text
    write_text(file, f"{text}\n")
    return f"The link to sign in with is kept out of this log. It is in {file}"
