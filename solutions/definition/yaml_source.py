"""Reads YAML into a typed model, remembering the line that each piece came from.

Every scalar stays text until the model says what it is. So YAML's own guesses (`no` is false, `0123` is 83,
`1e-3` is a word) never change a definition.
"""

import threading
from pathlib import Path
from typing import Any, Self, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from workings.errors import DefinitionError, WorkingsError, suggest

MAX_BYTES = 1_000_000
MAX_VALUES = 100_000
MAX_DEPTH = 20

Model = TypeVar("Model", bound=BaseModel)
# The two parsers accept different files, so whatever reads a definition must use this one.
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# Not every release of pydantic can build a deferred model from two threads at once.
_BUILDING = threading.Lock()


class Source(str):
    """Text that knows its file and line."""

    where: str
    quoted: bool

    def __new__(cls, text: str, where: str = "", quoted: bool = False) -> Self:
        source = super().__new__(cls, text)
        source.where, source.quoted = where, quoted
        return source


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WorkingsError(f"{path}: cannot be read ({error.strerror}).") from None
    if len(content) > MAX_BYTES:
        raise WorkingsError(f"{path}: is larger than {MAX_BYTES:,} bytes. Split it.")
    return content


def built(model: type[Model]) -> type[Model]:
    with _BUILDING:
        model.model_rebuild()
    return model


def load(path: Path, content: bytes, model: type[Model]) -> Model:
    tree = parse(content, str(path))
    try:
        return built(model).model_validate(tree)
    except ValidationError as error:
        # A misspelt key is also reported as a missing one, and the misspelling is the more useful error.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise _explain(first, tree, str(path), model) from None


def parse(content: bytes, name: str, max_values: int = MAX_VALUES) -> Any:
    """Nested dicts and lists of `Source`."""
    try:
        _check_depth(content, name)
        root = yaml.compose(content, Loader=LOADER)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        pasted = (
            " Retype the no-break spaces that came with pasted text." if "\xa0".encode() in content else ""
        )
        raise DefinitionError(
            f"{name}, line {mark.line + 1 if mark else 1}",
            f"this is not valid YAML ({error.problem}). Indent with spaces, close every bracket, "
            f"and put quotes round text that holds `: `, `{{` or `[`.{pasted}",
        ) from None
    except yaml.YAMLError:
        raise WorkingsError(f"{name}: is not UTF-8 text. Save it as UTF-8.") from None
    return {} if root is None else _Converter(name, max_values).convert(root, depth=0)


def _check_depth(content: bytes, name: str) -> None:
    # libyaml builds the tree by recursion, so deep nesting must be refused before it runs.
    depth = 0
    for event in yaml.parse(content, Loader=LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise WorkingsError(f"{name}: is nested more than {MAX_DEPTH} deep. Flatten it.")


class _Converter:
    def __init__(self, name: str, max_values: int) -> None:
        self.name = name
        self.values_left = max_values

    def convert(self, node: yaml.Node, depth: int) -> Any:
        where = f"{self.name}, line {node.start_mark.line + 1}"
        self.values_left -= 1
        if self.values_left < 0 or depth > MAX_DEPTH:
            raise DefinitionError(where, "the file holds too many values, or an alias of itself. Trim it.")
        if isinstance(node, yaml.ScalarNode):
            return Source(node.value, where, quoted=bool(node.style))
        if isinstance(node, yaml.SequenceNode):
            return [self.convert(item, depth + 1) for item in node.value]
        mapping: dict[Source, Any] = {}
        for key_node, value_node in node.value:
            key = self.convert(key_node, depth + 1)
            if not isinstance(key, Source):
                raise DefinitionError(where, "put quotes round text that starts with `{{` or `[`.")
            if key in mapping:
                raise DefinitionError(key.where, f"`{key}` appears twice. Remove or rename one.")
            mapping[key] = self.convert(value_node, depth + 1)
        return mapping


def _explain(error: ErrorDetails, tree: Any, name: str, model: type[BaseModel]) -> DefinitionError:
    where, subject = f"{name}, line 1", "the file"
    whole = holder = tree
    for step in error["loc"]:
        if isinstance(tree, dict) and step in tree:
            key = next(key for key in tree if key == step)
            where, subject, holder, tree = key.where, f"`{key}`", tree, tree[key]
        elif isinstance(tree, list) and isinstance(step, int) and step < len(tree):
            tree = tree[step]
            where = getattr(tree, "where", where)
    last = str(error["loc"][-1]) if error["loc"] else ""
    match error["type"]:
        case "missing" if isinstance(tree, list):
            message = f"{subject} has too few entries. Add what is missing."
        case "missing":
            message = f"{subject} needs `{last}:`. Add it."
        case "extra_forbidden" if error["input"] == "":
            message = f"{subject} is not a setting. Inside {{ }}, put quotes round text that holds a comma."
        case "extra_forbidden":
            message = (
                f"{subject} is not a setting here. {suggest(last, _fitting(last, holder, whole, model))}"
            )
        case "value_error":
            message = f"{subject} {error['ctx']['error']}"
        case "model_type" | "dict_type":
            message = f"{subject} must hold `name: value` pairs."
        case _:
            message = f"{subject} {error['msg'].replace('Input should', 'should')}."
    return DefinitionError(where, message)


def _fitting(stray: str, holder: dict[str, Any], whole: Any, model: type[BaseModel]) -> set[str]:
    """The settings that an unknown one could be a misspelling of.

    Each is tried in its place, as a setting can change which kind a step is.
    """

    def strays() -> int:
        try:
            model.model_validate(whole)
        except ValidationError as error:
            return sum(each["type"] == "extra_forbidden" for each in error.errors())
        return 0

    before, value, found = strays(), holder.pop(stray), set()
    for name in _settings(model) - holder.keys():
        holder[Source(name)] = value
        if strays() < before:
            found.add(name)
        del holder[name]
    return found


def _settings(model: type[BaseModel]) -> set[str]:
    schema = model.model_json_schema()
    return {
        name for part in [schema, *schema.get("$defs", {}).values()] for name in part.get("properties", {})
    }
