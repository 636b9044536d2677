import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
LAYERS = ["problems", "solutions", "templates", "generators", "autograder", "app"]


def test_imports_point_only_up_the_table():
    for position, layer in enumerate(LAYERS[:-1]):
        sources = [path.read_text(encoding="utf-8") for path in (ROOT / layer).rglob("*.py")]
        imported = {name for text in sources for name in re.findall(r"(?:from|import) workings\.(\w+)", text)}
        assert layer in imported
        assert imported <= set(LAYERS[: position + 1]), layer


def test_every_package_is_listed_for_the_wheel():
    folders = [
        path.parent.relative_to(ROOT) for layer in LAYERS for path in (ROOT / layer).rglob("__init__.py")
    ]
    names = {".".join(["workings", *(part for part in folder.parts if part != "app")]) for folder in folders}
    assert names == set(
        tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    )


def test_mypy_sees_all_of_the_app():
    wanted = {path.name for path in (ROOT / "app").iterdir()} - {"__pycache__", "py.typed"}
    assert wanted <= {path.name for path in (ROOT / ".typing" / "workings").iterdir()}
