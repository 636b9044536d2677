"""The probes of steps in Python. `take` runs in a student's worker, and the rest in an author's."""

import ast
import random
import re
from copy import copy
from typing import Any

import numpy as np

from workings.autograder.data_values.decoding import decode
from workings.autograder.data_values.digests import shortened
from workings.autograder.data_values.encoding import NotData, encode
from workings.autograder.data_values.restoring import restore
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.sandbox.protocol import Task
from workings.autograder.sandbox.worker.session import Session
from workings.solutions.definition.files import MAX_ROWS

_recipes: dict[str, Any] = {}
_worked: dict[str, Any] = {}
_givens: dict[str, Any] = {}


class Record(dict[str, Any]):
    """A given with fields, which Python reads as an expression does: `planet.mass`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def with_records(givens: dict[str, Any]) -> dict[str, Any]:
    return {name: Record(each) if isinstance(each, dict) else copy(each) for name, each in givens.items()}


def evaluate(source: str, names: dict[str, Any]) -> Any:
    """Runs lines of Python, and gives the value of the last: an expression, or what it assigns or defines."""
    *lines, last = ast.parse(source.strip()).body or [ast.Pass()]
    if not isinstance(last, ast.Expr):
        lines.append(last)
    exec(compile(ast.Module(lines, []), "<answer>", "exec", dont_inherit=True), names)
    match last:
        case ast.Expr(expression):
            return eval(compile(ast.Expression(expression), "<answer>", "eval", dont_inherit=True), names)
        case ast.Assign([ast.Name(name), *_]) | ast.AugAssign(ast.Name(name)) | ast.FunctionDef(name):
            return names[name]
    raise Unreadable("This gives no value. End it with a line that holds the answer.")


def own_copy(value: Any) -> Any:
    """Code may change a table in place, and the code that is run next must not see that."""
    is_changeable = isinstance(value, list | dict | set | np.ndarray) or hasattr(value, "iloc")
    return copy(value) if is_changeable else value


def start_random_numbers(seed: int = 0) -> None:
    """What some code gives must not depend on what was run before it."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


def _is_code(text: str) -> bool:
    try:
        return any(isinstance(each, ast.Call | ast.Subscript) for each in ast.walk(ast.parse(text.strip())))
    except (SyntaxError, ValueError):
        return False


def take(session: Session, task: Task, is_quoted: bool, takes_text: bool) -> str:
    value = session.value_of(task.take)
    if is_quoted or (isinstance(value, str) and not takes_text and _is_code(value)):
        short_name = re.sub(r"^q\d+_", "", task.take)
        session.names.pop(task.take)
        task.changes = [task.take, short_name]
        value = session.names[task.take] = session.names[short_name] = evaluate(value, session.names)
    if value is None:
        raise Unreadable(f"{task.take} is None. `print` and `inplace=True` give no value.")
    if value is ...:
        raise Unreadable(f"{task.take} still has the three dots.")
    try:
        return encode(value)
    except NotData as what:
        unfinished = " A method needs brackets after it, as in mean()." if callable(value) else ""
        raise Unreadable(f"{task.take} is {what}, which cannot be an answer.{unfinished}") from None


def receive(_session: Session, _task: Task, recipes: dict[str, Any], givens: dict[str, Any]) -> None:
    _recipes.update(recipes)
    _givens.update(givens)


def _value(digest: str, session: Session) -> Any:
    if digest not in _worked:
        code, inputs, data = _recipes[digest]
        if data:
            return restore(decode(data))
        names = (
            session.names
            | with_records(_givens)
            | {name: _value(each, session) for name, each in inputs.items()}
        )
        names |= {name: own_copy(names[name]) for name in re.findall(r"\w+", code) if name in names}
        start_random_numbers()
        _worked[digest] = evaluate(code, names)
    return _worked[digest]


def work_out(session: Session, _task: Task, digest: str, longest: int | None) -> str:
    try:
        data = encode(_value(digest, session))
    except NotData as what:
        raise Unreadable(f"its value is {what}, which a student cannot be asked for") from None
    return data if longest is None else shortened(data, longest)


def simulate(session: Session, _task: Task, code: str, givens: dict[str, Any], seed: int) -> str:
    start_random_numbers(seed)
    made = evaluate(code, session.names | with_records(givens) | {"rng": np.random.default_rng(seed)})
    if hasattr(made, "to_csv") and len(made) <= MAX_ROWS:
        made = made.to_csv(index=made.index.name is not None, lineterminator="\n")
    if not isinstance(made, str):
        raise Unreadable(f"it must give a text, or a DataFrame of at most {MAX_ROWS:,} rows.")
    return encode(made)
