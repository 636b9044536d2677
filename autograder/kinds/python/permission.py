"""Whether a problem's own Python may be run. That is a choice which each course states."""

from functools import lru_cache
from pathlib import Path

from workings.errors import WorkingsError
from workings.solutions.definition.catalog import COURSE_FILE, PROBLEMS_FOLDER, SHIPPED, Problem, ProblemSet
from workings.solutions.definition.yaml_source import parse, read

SETTING = "run_python"
_allowed: set[Path] = set()


def allow(folder: Path) -> None:
    """For this process, as `verify --run-python` does for problems outside any course."""
    _allowed.add(folder.resolve())


def may_run(within: ProblemSet) -> bool:
    folder = within.folder.resolve()
    if folder.parent == SHIPPED.resolve() or not _allowed.isdisjoint([folder, *folder.parents]):
        return True
    for home in (folder, folder.parent):
        if home.name == PROBLEMS_FOLDER and (path := home.with_name(COURSE_FILE)).is_file():
            return _is_chosen(read(path), str(path))
    return False


def require_permission(problem: Problem, error: type[WorkingsError] = WorkingsError) -> None:
    if not may_run(problem.set):
        raise error(
            f"{problem.id} has Python of its own, and this course has not chosen to run any. "
            f"If you trust its author, put `{SETTING}: true` in course.yaml.",
            remedy="`workings init COURSE --run-python` does that.",
        )


@lru_cache(maxsize=64)
def _is_chosen(content: bytes, path: str) -> bool:
    """This is asked for each student. It is cached by the file's content, so an edit counts at once."""
    settings = parse(content, path)
    return isinstance(settings, dict) and str(settings.get(SETTING)).lower() in ("true", "yes", "on")
