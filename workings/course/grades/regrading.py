"""Marks an assignment again by today's problem files and rules, keeping the numbers that were issued."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from workings.common.progress import Progress, quietly
from workings.course.assignments.contents import check_pools
from workings.errors import Note, WorkingsError, counted
from workings.generators.handouts.sheet import Question
from workings.solutions.definition.catalog import SET_FILE, SHIPPED, Problem, ProblemSet, is_definition
from workings.solutions.definition.spare_values import without_practice
from workings.solutions.graph import graph_of
from workings.solutions.key import Key
from workings.solutions.language.quantity import Undefined
from workings.solutions.parts import parts_of
from workings.store.assignment import Assignment, edition_of
from workings.store.decisions import withdraw
from workings.store.journal import ActionContext
from workings.store.records import Issued, Ruling
from workings.store.results.mark_basis import CARRIED
from workings.store.results.stored_results import move_to


def edited_files(assignment: Assignment) -> list[str]:
    """The files in use that now differ from the gradebook's copy. A file that is gone is no edit."""
    return _edited_files(assignment, {}, _sets_to_keep(assignment, {}))


def _edited_files(assignment: Assignment, drafts: Mapping[str, Problem], kept: set[str]) -> list[str]:
    edited = set()
    for issued in (each for each in assignment.problems.values() if each.set.name not in kept):
        if current := drafts.get(issued.id) or assignment.course.catalog.problems.get(issued.id):
            attached = [(name, name) for name in _attachments(current.set)]
            for old, new in ((issued.path.name, current.path.name), (SET_FILE, SET_FILE), *attached):
                if _substance(issued.set.files.get(old, b"")) != _substance(current.set.files.get(new, b"")):
                    edited.add(f"{current.set.name}/{new}")
    return sorted(edited)


def _sets_to_keep(assignment: Assignment, drafts: Mapping[str, Problem]) -> set[str]:
    """The names of the shipped sets that ask other questions in this release than they did when issued.

    Nobody in the course made that edit, so the assignment keeps the copy that its students answered.
    """
    catalog, drafted = assignment.course.catalog, {each.set.name for each in drafts.values()}
    upgraded = {
        number: current
        for number, issued in assignment.problems.items()
        if (current := catalog.problems.get(issued.id))
        and current.set.folder.parent == SHIPPED
        and current.set.name not in drafted
        and current.set.files != issued.set.files
    }
    return {
        each.key.problem.set.name
        for each in (assignment.specimen.questions if upgraded else ())
        if each.number in upgraded and not _asks_the_same(each.key, upgraded[each.number])
    }


def _asks_the_same(before: Key, problem: Problem) -> bool:
    try:
        after = Key(problem, before.variant, before.decimals)
        return (_wording(before), before.graph.points) == (_wording(after), after.graph.points)
    except (Undefined, WorkingsError, LookupError):
        return False


def _attachments(within: ProblemSet) -> list[str]:
    """Its pictures and data files, but not those that only practice reads."""
    whole = b"\n".join(content for name, content in within.files.items() if is_definition(name))
    for_sheets = without_practice(whole)
    names = (name for name in within.files if not is_definition(name))
    return [name for name in names if name.encode() in for_sheets or name.encode() not in whole]


def _substance(content: bytes) -> list[bytes]:
    """Line endings, the editor's schema line and the values for practice are no edit."""
    lines = without_practice(content).rstrip().splitlines()
    return [line for line in lines if not line.startswith(b"# yaml-language-server")]


def edit_notes(assignment: Assignment) -> list[str]:
    """For whoever hands out or grades work after an edit."""
    try:
        edited = ", ".join(edited_files(assignment))
    except WorkingsError:
        # Today's files are not needed for that.
        return []
    note = f"Edited since it was issued: {edited}. That changes no handout or mark until a regrade."
    return [Note(note, remedy="The edit takes effect only through `workings regrade`.")] if edited else []


def regrade(
    assignment: Assignment,
    context: ActionContext,
    progress: Progress = quietly,
    previewed: str = "",
    drafts: Mapping[str, Problem] = {},
) -> list[str]:
    """With `previewed`, it is refused unless the files are still those of that `edition_today`.

    `drafts` stand in for today's problems, by id.
    """
    book, (edited, edition) = assignment.course.gradebook, _today(assignment, drafts)
    if previewed not in ("", edition):
        raise WorkingsError(
            "A problem file has been edited since this preview, so nothing was changed. Look again."
        )
    contents = assignment.contents.model_copy(update={"edition": edition, "has_instructions": True})
    proposed = replace(assignment, contents=contents)
    notes: list[str] = [
        Note(
            f"No problem file of {assignment.name} has been edited.",
            remedy="`workings new` copies a shipped set for editing.",
        )
    ]
    if edited:
        notes = [f"Edited: {', '.join(edited)}."]
    if contents != assignment.contents or edited:
        notes += _check_sheets(assignment, proposed, progress)
    move_to(assignment, proposed.contents, context, progress)
    with book.transaction():
        for each in [*book.rulings(assignment.id, Ruling.MARK), *book.rulings(assignment.id, Ruling.COMMENT)]:
            if each.origin == CARRIED:
                withdraw(assignment, context, each)
    return notes


def edition_today(assignment: Assignment) -> str:
    """The digest of the files that a regrade would go by."""
    return _today(assignment, {})[1]


def _today(assignment: Assignment, drafts: Mapping[str, Problem]) -> tuple[list[str], str]:
    """The edited files, and the digest of all the files that a regrade would go by."""
    course, kept = assignment.course, _sets_to_keep(assignment, drafts)
    if not (edited := _edited_files(assignment, drafts, kept)):
        return [], assignment.contents.edition
    today = edition_of(
        each if each.set.name in kept else drafts.get(each.id) or course.catalog.problem(each.id)
        for each in assignment.problems.values()
    )
    return edited, course.gradebook.keep_edition(today)


def _check_sheets(assignment: Assignment, proposed: Assignment, progress: Progress) -> list[str]:
    """Refuses an edit that the issued numbers do not fit. Returns a note on any that changes a question."""
    book, reworded = assignment.course.gradebook, Counter[str]()
    check_pools(proposed.problems, proposed.contents.pools)
    for code in progress(book.sheet_codes(assignment.id), "Checking issued numbers"):
        issued = book.sheet(code)
        for number, problem in proposed.problems_on(issued).items():
            before = assignment.key(issued, assignment.problems[number])
            if misfit := _misfit(before, proposed, issued, problem):
                raise WorkingsError(
                    f"{problem.path}: {problem.id} no longer fits the sheet issued to {issued.student}: "
                    f"{misfit}. No mark has changed. Undo that part of the edit, or make it a new problem."
                )
            reworded[problem.id] += _wording(before) != _wording(proposed.key(issued, problem))
    return [
        f"{problem} now reads differently on {counted(sheets, 'sheet')}. Whoever has their handout already "
        "has the old wording, and is marked by the new."
        for problem, sheets in reworded.items()
        if sheets
    ]


def _wording(key: Key) -> list[object]:
    question = Question(1, key)
    return [question.statement, *((part.ask, part.form, part.options) for part in question.parts)]


def _misfit(before: Key, proposed: Assignment, issued: Issued, problem: Problem) -> str:
    graph = graph_of(problem)
    shared = issued.shared.get(problem.block, {})
    absent = [str(name) for name in graph.definition.givens if name not in issued.givens[problem.id]]
    absent += [full for full, name in graph.borrowed.items() if name not in shared]
    if absent:
        return f"it needs the given `{absent[0]}`, which was not issued"
    asked = {part.name: part for part in parts_of(before)}
    try:
        for part in parts_of(proposed.key(issued, problem)):
            old = asked.get(part.name)
            if not old or old.kind != part.kind:
                return f"the handout did not ask for `{part.name}` as {part.kind}"
            if misfit := part.misfit(old):
                return misfit
    except Undefined as cause:
        return str(cause)
    return ""
