"""What one running server keeps between requests."""

import asyncio
import secrets
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from copy import copy
from pathlib import Path
from typing import Self

from workings.common.parsing_lock import make_parsing_thread_safe
from workings.course.accounts.staff import Staff
from workings.course.live_course import LiveCourse
from workings.course.prose.claims import ProseQueue
from workings.course.prose.suggestions import Suggester
from workings.integrations.email_notices import Notices
from workings.integrations.lti_connection import connection_of
from workings.integrations.lti_scores import Scores
from workings.integrations.lti_signing import Tools
from workings.integrations.outbox_sender import OutboxSender, Route
from workings.jobs.code_runner import CodeRunner
from workings.jobs.problem_preview import Previewer
from workings.jobs.quiz_timer import QuizTimer
from workings.jobs.report_cache import ReportCache
from workings.jobs.tracker import Job, Jobs
from workings.jobs.workers import Workers
from workings.platforms.smtp import MailServer
from workings.practice.course_screens import Screens
from workings.practice.menu import OwnProblems
from workings.practice.without_code import SharedExercises
from workings.solutions.definition.catalog import Catalog
from workings.solutions.rendering.templates import render
from workings.store.allowed_platforms import AllowedPlatforms
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.outbox import Outbox, State
from workings.store.serving import FolderHold
from workings.store.sqlite.database import StorageError
from workings.web.held_uploads import HeldUploads
from workings.web.rate_limits import Rates
from workings.web.student_views import StudentViews
from workings.web.turns import Turns


class CourseHold(FolderHold):
    """The little that a server keeps of a course even while it is closed for being idle."""

    def __init__(self, course: Course, stack: ExitStack) -> None:
        super().__init__(course, stack)
        self.scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.held_uploads, self.rates = HeldUploads(self.scratch / "uploads"), Rates()
        self.jobs: dict[str, Job] = {}


class CourseServices:
    """What a running server keeps for its course."""

    def __init__(
        self,
        course: Course,
        hold: CourseHold,
        stack: ExitStack,
        url: str,
        mail: MailServer | None,
        cluster: str,
    ) -> None:
        stack.enter_context(hold.serving(course))
        self.course, self.live, self.staff = course, LiveCourse(course), Staff(course.gradebook)
        self.code = CodeRunner([course.folder, hold.scratch], cluster)
        stack.callback(self.code.close)
        self.quiz_timer = stack.enter_context(QuizTimer(self.live, self.code))
        self.held_uploads = hold.held_uploads
        self._workers = Workers(course.folder)
        stack.callback(self._workers.close)
        self.jobs, self.report_cache = (
            Jobs(self._workers, hold.scratch, hold.jobs),
            ReportCache(self._workers),
        )
        self.previewer = stack.enter_context(closing(Previewer()))
        self.own_problems = OwnProblems(course)
        self.student_views = stack.enter_context(closing(StudentViews(course)))
        self.suggester: Suggester | None = None
        # None unless a department serves the course.
        self.department_platforms: AllowedPlatforms | None = None
        self._prose_queues: dict[tuple[str, str], ProseQueue] = {}
        self._lock = threading.Lock()
        self.outbox, self.tools, self.has_email = Outbox(course.gradebook), Tools(course, url), bool(mail)
        self._routes: list[Route] = [
            Scores(course, self.tools),
            *([Notices(course, mail, url)] if mail else []),
        ]
        self.senders = [stack.enter_context(OutboxSender(self.outbox, each)) for each in self._routes]

    def warm_up(self, tell: Callable[[str], None]) -> None:
        """Loads what the first upload would wait for, and runs any code that an earlier server left unrun."""
        self.code.warm_up(tell)
        for warning in self.course.warnings():
            tell(warning)
        if self.outbox.is_paused:
            tell("This is a copy of the course, so no score or email is sent. See the staff's Outbox page.")
        for assignment in self.live.assignments():
            if self.course.gradebook.sheet_codes(assignment.id):
                # Parses the problems, and fills the cache of their rendered maths.
                render("html/sheets.html.j2", title="", sheets=[assignment.specimen], with_solutions=False)
        self.run_unfinished_code()

    def run_unfinished_code(self) -> None:
        book = self.course.gradebook
        for id_ in book.assignment_names():
            if (waiting := book.unfinished_uploads(id_)) and (assignment := self.live.with_id(id_)):
                for attempt in waiting:
                    self.code.start(assignment, attempt)

    def is_working(self) -> bool:
        """Whether closing it now would cut a job or a student's code short."""
        return self.jobs.are_running() or self.code.is_working()

    def has_work_ahead(self) -> bool:
        """Whether anything is left to do that no request will prompt: a quiz to end, or something to send."""
        # A Student View is only in memory, so closing would end it under its user.
        if self.quiz_timer.has_work_ahead() or self.is_working() or self.student_views.is_recent:
            return True
        if self.outbox.is_paused:
            return False
        for each in self._routes:
            each.collect()
        counts = self.outbox.counts()
        return any(counts[each.channel, State.WAITING] for each in self._routes)

    def prose_queue(self, assignment: Assignment, variable: str) -> ProseQueue:
        new = ProseQueue(assignment, variable, self._workers.read_answers, self.suggester)
        with self._lock:
            queue = self._prose_queues.setdefault((assignment.id, variable), new)
        queue.follow(assignment)
        return queue


class Site:
    """Use it in a `with` block, which stops its processes."""

    def __init__(
        self,
        url: str,
        course: Course | None,
        mail: MailServer | None = None,
        cluster: str = "",
        visitors_run_code: bool = False,
        hold: CourseHold | None = None,
    ) -> None:
        """`visitors_run_code` is for a server with no course. A course has a rule for it."""
        make_parsing_thread_safe()
        self.url = url
        # A course's own problems are for its own students alone.
        self.public_catalog = Catalog()
        self.screens = Screens(self.public_catalog.problems)
        self.visitor_key = secrets.token_hex(32)
        # However many strangers call, most threads stay free for students' work.
        self.practice_turns, self.login_turns = asyncio.Semaphore(2), asyncio.Semaphore(2)
        self.launch_turns = asyncio.Semaphore(4)
        # Students never wait in a line with visitors, and a page never waits behind code.
        self.student_turns = Turns(at_once=2, for_each=20, in_all=2000)
        self.submission_turns = Turns(at_once=4, for_each=20)
        self.student_code_turns = Turns(at_once=4, for_each=5, in_all=200)
        self.visitor_code_turns = Turns(at_once=1, for_each=3, in_all=8)
        self.shared_exercises, self._visitors_run_code = SharedExercises(), visitors_run_code
        with ExitStack() as stack:
            hold = hold or (CourseHold(course, stack) if course else None)
            self.rates = hold.rates if hold else Rates()
            self.services = (
                CourseServices(course, hold, stack, url, mail, cluster) if course and hold else None
            )
            self.code = (
                self.services.code if self.services else stack.enter_context(closing(CodeRunner([], cluster)))
            )
            self._stack = stack.pop_all()

    @property
    def visitors_run_code(self) -> bool:
        return self.services.course.rules.visitors_run_code if self.services else self._visitors_run_code

    def at(self, url: str) -> Self:
        """The same site, for a second app at another address."""
        view = copy(self)
        view.url = url
        return view

    def standing_in(self, live: LiveCourse) -> Self:
        """The same site, with a stand-in for its course. It keeps nothing that real students are shown."""
        view = copy(self)
        view.services, view.screens = copy(self.services), Screens(self.public_catalog.problems)
        assert view.services
        view.services.course, view.services.live = live.course, live
        return view

    def platform(self) -> str:
        """The origin of the course's platform, if it has one."""
        with suppress(StorageError):
            if self.services and (connection := connection_of(self.services.course.gradebook)):
                return connection.platform.site
        return ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()
