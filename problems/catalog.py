"""Finds problem sets: a set is a folder of YAML files, and a problem's id is its file's name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from workings.problems.errors import WorkingsError, suggest
from workings.problems.model import ProblemFile, SetFile
from workings.problems.source import load

SHIPPED = Path(__file__).parent
SET_FILE = "set.yaml"
_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True, eq=False)
class Problem:
    path: Path
    set: "ProblemSet"

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def number(self) -> int | None:
        """The number that ends the id."""
        digits = re.search(r"\d{1,4}$", self.id)
        return int(digits.group()) if digits else None

    @cached_property
    def definition(self) -> ProblemFile:
        return load(self.path, ProblemFile)


@dataclass(frozen=True, eq=False)
class ProblemSet:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    @cached_property
    def definition(self) -> SetFile:
        path = self.folder / SET_FILE
        return load(path, SetFile) if path.exists() else SetFile()

    @cached_property
    def problems(self) -> list[Problem]:
        paths = [
            path
            for path in self.folder.iterdir()
            if path.suffix.lower() in _SUFFIXES and path.name != SET_FILE and not path.name.startswith(".")
        ]
        return [Problem(path, self) for path in sorted(paths, key=_natural_order)]


def _natural_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits.group().zfill(9), path.stem)


def sets_in(folder: Path) -> list[ProblemSet]:
    """The folder itself and those directly inside it, where they hold a set."""
    folders = [folder, *sorted(path for path in folder.iterdir() if path.is_dir())] if folder.is_dir() else []
    candidates = (ProblemSet(each) for each in folders)
    return [each for each in candidates if each.problems or (each.folder / SET_FILE).exists()]


class Catalog:
    """The shipped sets and a course's own. A course's set replaces a shipped one of the same name."""

    def __init__(self, own: Path | None = None) -> None:
        found = [*sets_in(SHIPPED), *(sets_in(own) if own else [])]
        self.sets = {each.name: each for each in found}
        self.problems: dict[str, Problem] = {}
        for problem in (problem for each in self.sets.values() for problem in each.problems):
            if twin := self.problems.get(problem.id):
                raise WorkingsError(f"{problem.path} and {twin.path} have the same name. Rename one.")
            self.problems[problem.id] = problem

    def problem(self, name: str) -> Problem:
        if name not in self.problems:
            raise WorkingsError(f"There is no problem `{name}`. {suggest(name, self.problems)}")
        return self.problems[name]

    def set(self, name: str) -> ProblemSet:
        if name not in self.sets:
            raise WorkingsError(f"There is no set `{name}`. {suggest(name, self.sets)}")
        return self.sets[name]

    def select(self, choices: Iterable[str], within: str) -> list[Problem]:
        """Problems by id, by set, or by number or span of numbers (`4-6`) within one set."""
        chosen: list[Problem] = []
        for choice in (piece for each in choices for piece in each.replace(",", " ").split()):
            if choice in self.sets:
                chosen += self.sets[choice].problems
            elif span := re.fullmatch(r"(\d{1,4})(?:[-–](\d{1,4}))?", choice):
                chosen += self._numbered(within, int(span[1]), int(span[2] or span[1]))
            else:
                chosen.append(self.problem(choice))
        return list(dict.fromkeys(chosen))

    def _numbered(self, set_name: str, first: int, last: int) -> list[Problem]:
        by_number = {problem.number: problem for problem in self.set(set_name).problems}
        numbers = range(min(first, last), max(first, last) + 1)
        if absent := [number for number in numbers if number not in by_number]:
            raise WorkingsError(f"The set `{set_name}` has no problem {absent[0]}. See `workings list`.")
        return [by_number[number] for number in numbers]
