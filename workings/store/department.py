"""A folder of course folders, which one server serves, and what that server remembers about them."""

import os
import re
import tempfile
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self

from workings.common.files import draft_prefix, remove_abandoned_drafts
from workings.common.times import now
from workings.common.tokens import digest_of
from workings.errors import WorkingsError
from workings.solutions.definition.catalog import COURSE_FILE
from workings.store.course import GRADEBOOK_FILE, Course
from workings.store.secret import SECRET_FILE

OWN_FOLDER = ".department"
# How a course's addresses begin. They stay free for one that was served at the root before it moved in.
COURSE_PAGES = frozenset({"explore", "join", "link", "login", "lti", "practice", "s", "staff", "static"})
_RESERVED = COURSE_PAGES | {"admin", "health", "platforms"}
LONGEST_NAME = 40
_ADDRESS = re.compile(r"[\w~-][\w.~-]*", re.ASCII)
_NEW_NAME = re.compile(rf"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{{0,{LONGEST_NAME - 1}}}")
_SET_ASIDE = re.compile(r".*-before-restore-[\d-]+")
# A fact of a course's own gradebook, which is random.
SEPARATED = "separated from its original"
_ROOT_COURSE = "the course that was served at the root"


def looks_like_course(folder: Path) -> bool:
    """Even one that has lost some of its files. A folder that may not be read could be one."""
    try:
        return any((folder / each).exists() for each in (COURSE_FILE, GRADEBOOK_FILE, SECRET_FILE))
    except OSError:
        return True


def is_department(folder: Path) -> bool:
    """It has been served as one, or holds a course, or is empty. No part of a course is one."""
    if not folder.is_dir() or looks_like_course(folder):
        return False
    if (folder / OWN_FOLDER).is_dir():
        return True
    if any((each / GRADEBOOK_FILE).exists() for each in folder.resolve().parents):
        return False
    inside = _visible(folder)
    return not inside or any(map(looks_like_course, inside))


def _visible(folder: Path) -> list[Path]:
    return sorted(each for each in folder.iterdir() if each.name[0] != "." and each.name != "lost+found")


def why_no_address(name: str) -> str:
    """Why a folder of this name cannot be served, or empty if it can."""
    if _SET_ASIDE.fullmatch(name):
        return "It is what a restore set aside. Move it elsewhere, or delete it, once you have no use for it."
    if name.lower() in _RESERVED:
        return f"The server itself uses the address /{name.lower()}. Rename the folder."
    if not _ADDRESS.fullmatch(name):
        return "Its name cannot be part of an address. Rename the folder with only a-z, digits and hyphens."
    return ""


def _why_not_served(folder: Path) -> str:
    if looks_like_course(folder):
        return why_no_address(folder.name)
    return f"It has no {COURSE_FILE}. If a course is inside it, move that up into the department's folder."


def fingerprints_of(course: Course) -> frozenset[str]:
    """Digests of its history and its secret. Two courses that share either would open each other's links."""
    history = course.gradebook.fact(SEPARATED) or course.gradebook.first_token()
    with suppress(WorkingsError):
        return frozenset(map(digest_of, filter(None, [history, course.secret])))
    return frozenset(map(digest_of, filter(None, [history])))


class Department:
    """Use it in a `with` block.

    Its own state is kept as a course with no students, so that its administrators' accounts, its lock and
    its backups work as a course's do.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        own = self.folder / OWN_FOLDER
        self.own = Course(own) if looks_like_course(own) else Course.create(own, "Administration")
        self.book = self.own.gradebook

    def names(self) -> list[str]:
        """Of the courses that have an address, archived or not."""
        return [each.name for each in _visible(self.folder) if not _why_not_served(each)]

    def unserved(self) -> dict[str, str]:
        """Its other folders, with the reason for each."""
        folders = filter(os.path.isdir, _visible(self.folder))
        return {each.name: why for each in folders if (why := _why_not_served(each))}

    def free_name(self, title: str) -> str:
        """One that `make` accepts, as near to the title as may be."""
        stem = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[: LONGEST_NAME - 5].strip("-") or "course"
        names = (f"{stem}-{number}" if number > 1 else stem for number in range(1, 10_000))
        return next(each for each in names if not self._why_not_new(each))

    def _why_not_new(self, name: str) -> str:
        if not _NEW_NAME.fullmatch(name):
            return (
                f"Give an address like stats-101, of up to {LONGEST_NAME} small letters, digits and hyphens."
            )
        if why_no_address(name):
            return f"The server keeps the address /{name} for itself. Choose another."
        if name in (each.name.lower() for each in self.folder.iterdir()):
            return f"There is already a course or a file called {name}. Choose another address."
        return ""

    def make(
        self, name: str, title: str = "", time_zone: str = "", fill: Callable[[Course], None] | None = None
    ) -> Path:
        """Returns its folder, which appears whole or not at all."""
        remove_abandoned_drafts(self.folder)
        with tempfile.TemporaryDirectory(prefix=draft_prefix(), dir=self.folder) as scratch:
            with Course.create(draft := Path(scratch) / "course", title, time_zone) as course:
                if fill:
                    fill(course)
                    course.forget_problems()
            with self.book.transaction():
                if why := self._why_not_new(name):
                    raise WorkingsError(why)
                self.bring_back(name)
                return draft.rename(self.folder / name)

    def archived_at(self, name: str) -> datetime | None:
        when = self.book.fact(f"archived {name}")
        return datetime.fromisoformat(when) if when else None

    def is_archived(self, name: str) -> bool:
        return bool(self.archived_at(name))

    def archive(self, name: str) -> None:
        """Its folder stays as it is and where it is, so no other course can take its address."""
        if not self.is_archived(name):
            self.book.set_fact(f"archived {name}", now().isoformat())

    def bring_back(self, name: str) -> None:
        self.book.forget_fact(f"archived {name}")

    def originals_of(self, name: str, shared: Mapping[str, Set[str]]) -> list[str]:
        """Of courses that were copied from each other, only one that was served before the copying is served.

        `shared` has the fingerprints that each other course shares with this one. Returns those that stop it.
        """
        originals = []
        for other, fingerprints in shared.items():
            holders = {self.book.fact(f"served with {each}") for each in fingerprints}
            if fingerprints and (other in holders or not (name in holders or self.is_archived(other))):
                originals.append(other)
        return originals

    def note_served(self, name: str, fingerprints: Set[str]) -> None:
        for fact in (f"served with {each}" for each in fingerprints):
            if self.book.fact(fact) != name:
                self.book.set_fact(fact, name)

    @property
    def root_course(self) -> str:
        """The one that had the department's own address before it moved in, or empty."""
        return self.book.fact(_ROOT_COURSE) or ""

    @root_course.setter
    def root_course(self, name: str) -> None:
        self.book.set_fact(_ROOT_COURSE, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.book.close()
