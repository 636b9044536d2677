"""Creates the files of a new set or problem in a course's own folder."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from workings.errors import WorkingsError
from workings.solutions.definition.catalog import SET_FILE, Catalog, Problem, is_definition
from workings.solutions.definition.json_schema import json_schema
from workings.solutions.definition.model import ProblemFile, SetFile
from workings.solutions.rendering.templates import render


@cache
def schema(of_set: bool = False) -> str:
    model = SetFile if of_set else ProblemFile
    return json.dumps(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", **json_schema(model)}, indent=2
    )


def scaffold(home: Path, set_name: str, problem: str | None) -> list[Path]:
    """Returns the files made. The name of a shipped set copies that set, so that it can be edited."""
    for name in (set_name, problem) if problem else (set_name,):
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,59}", name) or name == "set":
            raise WorkingsError(
                f"`{name}` cannot be a name here. Use letters, digits and `-`, as in interest-01."
            )
    catalog, folder = Catalog(home), home / set_name
    # Windows and macOS would write over a name that differs only in its capitals.
    if twins := [name for name in catalog.sets if name != set_name and name.lower() == set_name.lower()]:
        raise WorkingsError(f"There is already a set `{twins[0]}`. Use that spelling, or another name.")

    files: dict[str, bytes] = {}
    existing = catalog.sets.get(set_name)
    if not existing:
        files[SET_FILE] = _render("set", title=set_name)
    elif existing.folder == home:
        folder = home
    elif existing.folder != folder:
        files = {name: _with_schema(name, content) for name, content in existing.files.items()}
    if problem or not existing or not files:
        problem = problem or next_id(set_name, existing.problems if existing else ())
        files[f"{problem}.yaml"] = _render("problem")
        if problem.lower() in map(str.lower, catalog.problems):
            raise WorkingsError(f"There is already a problem `{problem}`. Pick another name.")

    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for kind in ("problem", "set"):
        (home / f"{kind}.schema.json").write_text(schema(of_set=kind == "set") + "\n", encoding="utf-8")
    return [folder / name for name in sorted(files)]


def next_id(set_name: str, problems: Iterable[Problem]) -> str:
    return f"{set_name}-{1 + max((each.number or 0 for each in problems), default=0):02}"


def _render(kind: str, **context: str) -> bytes:
    return _with_schema(f"{kind}.yaml", f"{render(f'scaffold/{kind}.yaml.j2', **context)}\n".encode())


def _with_schema(name: str, content: bytes) -> bytes:
    if not is_definition(name):
        return content
    kind = "set" if name == SET_FILE else "problem"
    return f"# yaml-language-server: $schema=../{kind}.schema.json\n".encode() + content
