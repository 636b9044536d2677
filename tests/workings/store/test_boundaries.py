"""What stays inside the store."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
STORE = ROOT / "workings" / "store"
SQL = re.compile(
    r"\bSELECT .* FROM\b|\bINSERT (OR \w+ )?INTO\b|\bDELETE FROM\b|\bUPDATE \w+ SET\b|\bPRAGMA\b|json_extract"
)


def nodes(path):
    return ast.walk(ast.parse(path.read_bytes()))


def is_sql(node):
    if isinstance(node, ast.Attribute):
        return node.attr in ("sql", "_sql", "_select", "_attempts_where", "write_if_free")
    if isinstance(node, ast.Import):
        return any(each.name == "sqlite3" for each in node.names)
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and bool(SQL.search(node.value))


def test_all_sql_is_in_the_store():
    sources = [path for folder in ("workings", "autograder") for path in (ROOT / folder).rglob("*.py")]
    with_sql = {path for path in sources if any(map(is_sql, nodes(path)))}
    assert STORE / "journal.py" in with_sql
    assert [path for path in with_sql if STORE not in path.parents] == []


def test_a_migration_step_imports_only_the_database_and_errors():
    steps = sorted((STORE / "migrations").glob("to_format_*.py"))
    named = {node.module for path in steps for node in nodes(path) if isinstance(node, ast.ImportFrom)}
    named |= {
        each.name
        for path in steps
        for node in nodes(path)
        if isinstance(node, ast.Import)
        for each in node.names
    }
    assert len(steps) >= 2 and None not in named
    assert {each for each in named if each.startswith("workings")} <= {
        "workings.store.sqlite.database",
        "workings.errors",
    }
