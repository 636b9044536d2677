"""Whether a problem's own Python may be run. That is a choice which each course states."""

from pathlib import Path

from workings.solutions.definition.catalog import COURSE_FILE, PROBLEMS_FOLDER, SHIPPED, ProblemSet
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
            settings = parse(read(path), str(path))
            return isinstance(settings, dict) and str(settings.get(SETTING)).lower() in ("true", "yes", "on")
    return False
