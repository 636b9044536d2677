"""Tries a function on the author's calls. It runs inside a worker, a student's or the author's."""

from typing import Any

from workings.autograder.data_values.encoding import NotData, encode
from workings.autograder.kinds.python.probes import evaluate, own_copy, start_random_numbers, with_records
from workings.autograder.reading.notation.characters import Unreadable
from workings.autograder.sandbox.protocol import Task
from workings.autograder.sandbox.worker.session import Session


def outcomes(function: Any, name: str, setup: str, givens: dict[str, Any], calls: list[str]) -> list[Any]:
    """For each call: what it returned, the classes of what it raised, or what it gave that is no data."""
    names = with_records(givens)
    exec(setup, names)
    found: list[Any] = []
    for call in calls:
        own = {each: own_copy(value) for each, value in names.items()}
        start_random_numbers()
        try:
            encode(value := evaluate(call, own | {name: function}))
            found.append({"returned": value})
        except NotData as what:
            found.append({"odd": str(what)})
        except (ModuleNotFoundError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            found.append(
                {"raised": [each.__name__ for each in type(error).__mro__], "message": str(error)[:200]}
            )
    return found


def take(session: Session, task: Task, **trial: Any) -> str:
    function, name = session.value_of(task.take), trial["name"]
    if isinstance(function, str):
        source, function = function, session.names.get(function)
        if not callable(function):
            try:
                function = evaluate(source, session.names)
            except Unreadable:
                function = None
            function = function if callable(function) else session.names.get(name)
    if not callable(function):
        raise Unreadable(f"There is no function called {name} here. Begin it with `def {name}(`.")
    return encode(outcomes(function, **trial))
