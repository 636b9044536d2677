"""Runs the code of work that is in the gradebook, however it came in."""

from collections.abc import Sequence
from concurrent.futures import Future

from workings.autograder.marking.computed_answers import RUN_AGAIN, Computed
from workings.autograder.notebook_answers import Collected, collect
from workings.common.parsing_lock import make_parsing_thread_safe
from workings.common.progress import Progress, in_batches
from workings.common.students import Student
from workings.course.submissions.sandboxes import begun_ahead, open_sandbox, threads_for
from workings.course.submissions.submitting import found_in, save_run
from workings.errors import Note, counted
from workings.store.assignment import Assignment
from workings.store.journal import ActionContext
from workings.store.records import Attempt
from workings.store.results.sheet_changes import sheet_answered


def _has_code(attempt: Attempt) -> bool:
    return not attempt.fault and any(isinstance(each, Computed) for each in attempt.answers.values())


def _has_failure(attempt: Attempt) -> bool:
    ran = (each for each in attempt.answers.values() if isinstance(each, Computed))
    return any(each.failure or any(call.failure for call in each.calls) for each in ran)


def _is_outdated(assignment: Assignment, attempt: Attempt) -> bool:
    stored = assignment.course.gradebook.stored_result(assignment.id, attempt)
    parts = (part for each in stored.results.values() for part in each.values()) if stored else ()
    return any(each.score is None and RUN_AGAIN in each.message for each in parts)


def attempts_to_rerun(
    assignment: Assignment, students: Sequence[Student] = (), everything: bool = False
) -> list[Attempt]:
    """Those with an answer whose code failed or is still to be run, or with `everything` all with code."""
    book = assignment.course.gradebook
    attempts = (
        each
        for student in students or assignment.students
        for each in book.attempts(assignment.id, student.id)
    )
    return [
        each
        for each in attempts
        if _has_code(each) and (everything or _has_failure(each) or _is_outdated(assignment, each))
    ]


def limit_notes(before: Assignment, after: Assignment) -> list[str]:
    """A new limit holds from the next run, so it moves no mark by itself."""
    if before.policy.limits == after.policy.limits or not (failed := attempts_to_rerun(after)):
        return []
    return [
        Note(
            f"Code that was run already keeps its result. In {counted(len(failed), 'submission')}, some "
            "failed or was not run. To give it the new limits, run the code again.",
            remedy=f"`workings assignment rerun {after.course.folder} --assignment {after.name}` does that.",
        )
    ]


def rerun(
    assignment: Assignment,
    attempts: Sequence[Attempt],
    cluster: str,
    run_unisolated: bool,
    context: ActionContext,
    progress: Progress,
) -> list[str]:
    """Returns notes for the TA."""
    make_parsing_thread_safe()
    book, unrun = assignment.course.gradebook, list[str]()
    with (
        open_sandbox(
            cluster, run_unisolated, [assignment.course.folder], assignment.policy.limits
        ) as sandbox,
        threads_for(sandbox) as threads,
    ):

        def begin(attempt: Attempt) -> tuple[Attempt, int, Future[Collected]]:
            found = found_in(assignment, attempt, content := book.file(attempt.digest))
            sheet = sheet_answered(assignment, attempt)
            return attempt, len(content), threads.submit(collect, found, sandbox, sheet)

        begun = in_batches(map(begin, progress(attempts, "Running code")))
        for batch in begun_ahead(begun, sandbox, lambda each: each[1]):
            for attempt, _, run in batch:
                collected = run.result()
                unrun += [] if collected.is_final else collected.notes[-1:]
                # A failure to run must not take away what an earlier run gave.
                if collected.is_final or not attempt.is_final:
                    save_run(assignment, attempt, collected, context)
        notes = [
            f"The code of {counted(len(attempts) - len(unrun), 'submission')} was run.",
            *sandbox.warnings(),
        ]
    if unrun:
        notes.append(f"Warning: that of {len(unrun):,} more could not be. The first says: {unrun[0]}")
    return notes
