"""Runs one test. The grader uses this file, and its text is copied into each handout that needs it."""

import ast
import contextlib
import inspect
import io
import numbers
import re
import warnings
from typing import Any


class Failure(Exception):
    pass


def comparable(output: str) -> str:
    """numpy 1 and 2 show the same number differently, and neither is a student's fault."""
    output = re.sub(r"\bnp\.(True|False)_", r"\1", output)
    output = re.sub(r"\bnp\.(?:float|u?int|str_)\d*\(([^()]*)\)", r"\1", output)
    return "\n".join(line.rstrip() for line in output.rstrip().splitlines())


def run_for_output(code: str, output: str, names: "dict[str, Any]") -> None:
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        for statement in ast.parse(code).body:
            if not isinstance(statement, ast.Expr):
                exec(compile(ast.Module([statement], []), "<test>", "exec"), names)
            elif (
                value := eval(compile(ast.Expression(statement.value), "<test>", "eval"), names)
            ) is not None:
                print(repr(value))
    got, wanted = comparable(printed.getvalue()), comparable(output)
    # doctest lets True pass for 1.
    if got != wanted and (got, wanted) not in (("True", "1"), ("False", "0")):
        raise Failure(f"gave {got[:150] or 'no output'}, where it should give {wanted[:150] or 'no output'}")


def run_function(source: str, names: "dict[str, Any]") -> None:
    own: dict[str, Any] = {}
    exec(compile(source, "<test>", "exec"), own)
    function = own[next(each.name for each in ast.parse(source).body if isinstance(each, ast.FunctionDef))]
    parameters = inspect.signature(function).parameters
    function(**{name: names if name == "env" else names.get(name) for name in parameters})


def run_as_cell(code: str, names: "dict[str, Any]") -> "float | None":
    tree, value, errors = ast.parse(code), None, io.StringIO()
    last = tree.body[-1] if tree.body and not code.rstrip().endswith(";") else None
    with contextlib.redirect_stderr(errors):
        if isinstance(last, ast.Expr):
            exec(compile(ast.Module(tree.body[:-1], []), "<test>", "exec"), names)
            value = eval(compile(ast.Expression(last.value), "<test>", "eval"), names)
        else:
            exec(compile(tree, "<test>", "exec"), names)
    if errors.getvalue():
        raise Failure(f"reported an error: {errors.getvalue().strip()[:150]}")
    is_points = isinstance(value, numbers.Real) and not isinstance(value, bool) and float(value) >= 0
    return min(float(value), 1e9) if is_points and value is not None else None


def run_test(test: "dict[str, str]", names: "dict[str, Any]") -> "float | None":
    """Raises if it fails. Otherwise it gives the points that the test names, or None for all of them."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if "function" in test:
            run_function(test["function"], names)
        elif "output" in test:
            run_for_output(test["code"], test["output"], dict(names))
        else:
            return run_as_cell(test["code"], names)
    return None


def describe(error: BaseException) -> str:
    if isinstance(error, Failure):
        return str(error)
    return f"raised {type(error).__name__}: {str(error)[:150]}".rstrip(": ")


def run_tests(names: "dict[str, Any]", *tests: "dict[str, str]") -> None:
    """What a student's cell of tests calls."""
    for test in tests:
        try:
            points = run_test(test, names)
        except Exception as error:
            print(f"{test['name']} FAILED: it {describe(error)}.", test.get("if_failed", ""))
        else:
            earned = "passed" if points is None else f"earned {points:g}"
            print(f"{test['name']} {earned}.", test.get("if_passed", ""))
