"""Carries out what a staff form asks: once, on what its sender saw, or as a preview."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request
from starlette.responses import Response

from workings.actions.folders import refresh_handouts
from workings.actions.performing import Deed, Subject, perform
from workings.course.accounts.staff import Member
from workings.errors import WorkingsError
from workings.jobs import class_jobs
from workings.jobs.tracker import Errand
from workings.jobs.workers import FEW
from workings.store.assignment import Assignment
from workings.store.course import Course
from workings.store.journal import ActionContext
from workings.web.access import Services, Who, own_page
from workings.web.forms import Form, Posted
from workings.web.pages import go, page
from workings.web.site import CourseServices


@dataclass(frozen=True)
class Actor:
    request: Request
    services: CourseServices
    member: Member
    form: Posted

    @property
    def is_script(self) -> bool:
        """Its form came from no page, and is taken as it comes."""
        return not self.request.state.sending

    def context(self, why: str = "") -> ActionContext:
        """`why` serves where the form asks for no reason."""
        state, revision = self.request.state, self.form.text("revision")
        context = ActionContext(self.member.name, self.form.text("why") or why, form=state.sending)
        if revision.isdecimal() and len(revision) < 18:
            return replace(context, seen=int(revision))
        # A form that shows nothing of the gradebook goes by its preview.
        return context if self.is_script else replace(context, seen=state.revision)

    def back(self, otherwise: str = "/staff") -> str:
        """The page that the form was on."""
        return own_page(self.form.text("back") or otherwise)

    def act(self, subject: Subject, deed: Deed[Subject], then: str, why: str = "") -> Response:
        """Goes on to the page `then`, which says what was done."""
        outcome = perform(subject, deed, self._author_for(subject, why), preview="preview" in self.form)
        if outcome.is_preview or (outcome.notes and not outcome.action):
            sent = self.form.data
            fields = [(name, each) for name in sent if name != "preview" for each in self.form.texts(name)]
            return page(self.request, "staff/confirm", outcome=outcome, fields=fields, back=self.back(then))
        if outcome.action:
            refresh_handouts(self.services.course, outcome.action)
        parts = urlsplit(then)
        did = f"did={outcome.action.id if outcome.action else 0}"
        return go(parts._replace(query="&".join(filter(None, [parts.query, did]))).geturl())

    def act_on_class(
        self, title: str, subject: Subject, step: class_jobs.Step, then: str, why: str = ""
    ) -> Response:
        """As `act`, but a large class is left to a job, so that nobody else has to wait."""
        if self.is_script or len(self.services.course.gradebook.students()) <= FEW:
            return self.act(subject, class_jobs.as_deed(step), then, why)
        return self.start(title, subject, step, then, why)

    def start(
        self,
        title: str,
        subject: Course | Assignment,
        step: class_jobs.Step,
        then: str,
        why: str = "",
        folder: Path | None = None,
        preview: bool = False,
    ) -> Response:
        """As a job. `folder` holds the files that it reads, which are kept from its preview until it acts."""
        context, id_ = self._author_for(subject, why), "" if isinstance(subject, Course) else subject.id
        chore = partial(class_jobs.act, assignment=id_, step=step)
        errand = Errand(title, self.member, id_, self.back(then), then, partial(chore, context=context))
        if preview or "preview" in self.form:
            # The job itself goes ahead only once. Sending the form again previews what is left to do.
            for_good = partial(chore, context=replace(context, form=None))
            errand = replace(errand, chore=partial(for_good, preview=True), once_agreed=for_good)
        return self._go(errand, folder)

    def prepare(
        self, subject: Course | Assignment, name: str, writer: class_jobs.Writer, folder: Path | None = None
    ) -> Response:
        """A job that changes nothing, and writes a file to download."""
        id_ = "" if isinstance(subject, Course) else subject.id
        folder = folder or self.services.jobs.new_folder()
        chore = partial(class_jobs.write, folder=folder, name=name, writer=writer)
        errand = Errand("Preparing the download", self.member, id_, self.back(), self.back(), chore)
        return self._go(errand, folder)

    def _go(self, errand: Errand, folder: Path | None) -> Response:
        sending = self.request.state.sending
        name = self.services.jobs.start(errand, folder, sending and f"{sending} {'preview' in self.form}")
        return go(f"/staff/jobs/{name}")

    def _author_for(self, subject: Course | Assignment, why: str) -> ActionContext:
        context, book = self.context(why), self.services.course.gradebook
        if isinstance(subject, Assignment) and subject.id not in book.as_of(context.seen).assignment_names():
            raise WorkingsError(
                f"{subject.name} is not the assignment that this page was about, so nothing was done. "
                "Reload the page, and look again."
            )
        return context


async def _actor(request: Request, services: Services, who: Who, form: Form) -> Actor:
    return Actor(request, services, who, form)


TheActor = Annotated[Actor, Depends(_actor)]
