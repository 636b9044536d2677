"""Takes submitted files into the gradebook as attempts. Taking the same file in twice adds nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol, Self

from workings.autograder.notebook_answers import Collected, collect
from workings.autograder.notebooks.document import salvage_sheet_codes
from workings.autograder.sandbox.runner import NO_ISOLATION, Sandbox
from workings.common.cores import across_cores
from workings.common.parsing_lock import make_parsing_thread_safe
from workings.common.progress import Progress, in_batches, is_batch, quietly
from workings.common.times import in_zone, now, show_time
from workings.course.grades.scoring import Unsaved
from workings.course.submissions.answer_slots import slots_for
from workings.course.submissions.attempts import Instructions
from workings.course.submissions.file_marking import Opened, Opener
from workings.course.submissions.sandboxes import begun_ahead, open_sandbox, threads_for
from workings.course.submissions.upload_dictionary import upload_dictionary
from workings.errors import Note, WorkingsError, counted
from workings.generators.handouts.sheet import Sheet
from workings.platforms.downloads.finding import find_submissions
from workings.platforms.downloads.submission import Submission
from workings.solutions.graph import graph_of
from workings.store.assignment import Assignment
from workings.store.deadlines import due_date
from workings.store.decisions import decide, standing
from workings.store.journal import ActionContext
from workings.store.records import Ruling
from workings.store.results.sheet_changes import sheet_answered
from workings.store.results.stored_results import mark_attempt, save_with_result

_BATCH_BYTES = 20_000_000


class Reporter(Protocol):
    """Reports on each new attempt in the pass that marks it."""

    @property
    def prepare(self) -> Callable[[Unsaved], Any]:
        """It saves nothing, and may be sent to another process."""

    def keep(self, prepared: list[Any]) -> None:
        """Takes what `prepare` gave for a batch, once that batch has been saved."""


def take_in(
    assignment: Assignment,
    path: Path,
    told: Instructions,
    context: ActionContext,
    progress: Progress = quietly,
    reporter: Reporter | None = None,
) -> list[str]:
    """Returns notes for the TA."""
    if told.student:
        _check_one_students(assignment, path)
    with Intake.opened(assignment, told, path) as intake:
        intake.opener.prepare = reporter.prepare if reporter else None
        for batch in intake.batches(progress(find_submissions(path), "Reading submissions")):
            intake.save(batch, context)
            if reporter:
                reporter.keep([each.prepared for each in batch if each.prepared])
        warnings = intake.sandbox.warnings()
    notes: list[str] = [f"Found {counted(intake.assumed.total(), 'file')} in {path.name or path}."]
    if not told.student and not told.submitted_at:
        notes += [
            f"For {counted(files, 'file')}: {assumed}" for assumed, files in intake.assumed.items() if assumed
        ]
    if intake.unowned:
        notes.append(
            Note(
                f"Files that match no student: {intake.unowned:,}. They wait in the queue.",
                remedy="To give one to a student, grade it again with --student ID. "
                "To go by their sheet codes, use --by-sheet-code.",
            )
        )
    notes += warnings
    if intake.unfinished:
        notes.append(
            f"Warning: the code of {counted(len(intake.unfinished), 'file')} could not be run, and those "
            f"answers are pending. Grade again to finish them. The first says: {intake.unfinished[0]}"
        )
    if intake.unrun:
        notes.append(
            Note(
                f"The code of {counted(intake.unrun, 'file')} was not run, as {NO_ISOLATION}.",
                remedy="To run it on a Linux machine, pass --cluster ADDRESS. "
                "To run it anyway, pass --run-unisolated.",
            )
        )
    if intake.extended:
        notes.append(f"Extensions taken from the download: {', '.join(intake.extended)}.")
    if intake.strays:
        notes.append(
            f"Warning: {len(intake.strays)} of them are not of {assignment.name}. The first says: "
            f"{intake.strays[0]} If these are the wrong files, undo this."
        )
    if moment := show_time(told.submitted_at, assignment.course.zone):
        notes.append(f"All count as handed in at {moment}, in place of any time that they had before.")
    return notes


def _check_one_students(assignment: Assignment, path: Path) -> None:
    """A class's files must not land on one student's record."""
    if path.is_dir():
        raise WorkingsError(f"{path} is a folder, and one student's file is wanted. Name the file.")
    senders, holders = set(), set()
    for submission in find_submissions(path):
        senders.add(submission.submitters)
        for code in salvage_sheet_codes(submission.content)[:1]:
            holders.add(assignment.course.gradebook.sheet_owner(code))
        if len(senders) > 1 or len(holders - {None}) > 1:
            raise WorkingsError(
                f"{path} holds the work of several students, and one student's file is wanted. "
                "Unzip it, and name the file."
            )


def _is_full(batch: Sequence[Submission]) -> bool:
    return is_batch(batch) or sum(len(each.content) for each in batch) >= _BATCH_BYTES


def _size_of(opened: Opened) -> int:
    """Roughly the bytes that it holds."""
    script = opened.found.script if opened.found else ()
    return sum(len(each.statement.source) for each in script) + (
        len(opened.file.content) if opened.file else 0
    )


class Intake:
    def __init__(
        self, assignment: Assignment, told: Instructions, sandbox: Sandbox, workers: ThreadPoolExecutor
    ) -> None:
        self.assignment, self.sandbox, self.workers = assignment, sandbox, workers
        self.book = assignment.course.gradebook
        dictionary = upload_dictionary(assignment) if told.is_kept else ""
        self.opener = Opener(assignment, told, now(), self.book.head(), dictionary)
        # How many files came with each thing that their download leaves unsaid.
        self.assumed = Counter[str]()
        # What is wrong with each file that belongs to another assignment.
        self.strays: list[str] = []
        # The students who were given an extension because of the platform's due date.
        self.extended: list[str] = []
        # How many files match nobody, and how many have code that cannot be isolated here.
        self.unowned = self.unrun = 0
        # For each file whose code was not run for some other cause, the note that gives it.
        self.unfinished: list[str] = []

    @classmethod
    @contextmanager
    def opened(cls, assignment: Assignment, told: Instructions, *private: Path) -> Iterator[Self]:
        make_parsing_thread_safe()
        hidden = [assignment.course.folder, *private]
        with (
            open_sandbox(told.cluster, told.run_unisolated, hidden, assignment.policy.limits) as sandbox,
            threads_for(sandbox) as workers,
        ):
            yield cls(assignment, told, sandbox, workers)

    def batches(self, submissions: Iterable[Submission]) -> Iterator[list[Opened]]:
        """Read, run and marked, with nothing saved yet."""
        opened = across_cores(self.opener, in_batches(map(self._counted, submissions), _is_full))
        running = ([(each, self._start_code(each)) for each in batch] for batch in opened)
        # Later batches' code runs while this one is marked.
        for batch in begun_ahead(running, self.sandbox, lambda each: _size_of(each[0])):
            yield [self._with_outcome(each, run.result()) if run else each for each, run in batch]

    def _counted(self, submission: Submission) -> Submission:
        self.assumed[submission.assumed] += 1
        return submission

    def _start_code(self, opened: Opened) -> Future[Collected] | None:
        if not opened.found:
            return None
        slots = slots_for(self.assignment, opened.attempt)
        found = opened.found.with_slots(slots)
        # Keys are slow to make, and only a problem with Python or files needs its own to run.
        graphs = (graph_of(slot.origin) for slot in slots if slot.origin)
        needs_keys = any(each.has_python or each.files for each in graphs)
        sheet = sheet_answered(self.assignment, opened.attempt) if needs_keys else Sheet([])
        return self.workers.submit(collect, found, self.sandbox, sheet)

    def _with_outcome(self, opened: Opened, collected: Collected) -> Opened:
        if not collected.is_final:
            if any(NO_ISOLATION in note for note in collected.notes):
                self.unrun += 1
            else:
                self.unfinished += collected.notes[-1:]
            # A failure to run must not take away what an earlier run gave.
            earlier = opened.earlier
            if earlier and earlier.is_final and not earlier.fault and earlier.sheet == opened.attempt.sheet:
                collected = Collected(earlier.answers, earlier.notes)
        attempt = opened.attempt.model_copy(update=vars(collected))
        return self.opener.marked(opened._replace(attempt=attempt, found=None))

    def save(self, batch: list[Opened], context: ActionContext) -> None:
        contents = self.book.contents(self.assignment.id)
        if contents != self.assignment.contents:
            # A regrade was applied during this run. Marking again here keeps that out of the write lock.
            regraded = self.assignment.fresh()
            batch = [
                each._replace(stored_result=mark_attempt(regraded, each.attempt))
                if each.stored_result
                else each
                for each in batch
            ]
        with self.book.transaction():
            strangers = self.book.attempts(self.assignment.id, "")
            for each in batch:
                attempt = each.attempt
                self.unowned += not (attempt.student or attempt.is_set_aside)
                self.strays += [text.partition(" Give ")[0] for text in each.strays]
                if each.extended_to and attempt.student:
                    until = in_zone(each.extended_to, self.assignment.course.zone)
                    self._extend(attempt.student, until, context)
                if each.file:
                    self.book.files.add(each.file)
                save_with_result(self.assignment, context, attempt, each.stored_result)
                for twin in strangers if attempt.student and not attempt.id else ():
                    # The file has found its student, so it waits no longer.
                    if twin.digest == attempt.digest and twin.received_at < self.opener.started:
                        self.book.save_attempt(
                            context, self.assignment.id, twin.model_copy(update={"is_set_aside": True})
                        )

    def _extend(self, student_id: str, until: datetime, context: ActionContext) -> None:
        """Unless they have as long already, or staff have withdrawn their extension."""
        student, decisions = (
            self.assignment.student(student_id),
            self.book.decisions(self.assignment.id, student_id),
        )
        is_withdrawn = any(each.ruling is Ruling.EXTENSION and each.value is None for each in decisions)
        due = student and due_date(self.assignment, student, standing(self.assignment, student_id))
        if due and due < until and not is_withdrawn:
            why = "The platform gave this student a later due date."
            decide(self.assignment, context, Ruling.EXTENSION, until.isoformat(), student_id, why=why)
            self.extended.append(student_id)
