"""Counts what opens for practice while the shipped problems are homework for a simulated class.

    python benchmarks/practice.py 30 120 600

An argument that is a folder is taken as such a course, made earlier.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from starlette.testclient import TestClient

from workings.solutions.definition.catalog import Catalog
from workings.store.course import Course
from workings.web.application import create_app
from workings.web.site import Site

URL = "http://localhost"
# A problem in Python is closed while it is homework, whatever the class.
SETS = [each for each in Catalog().sets if each != "data"]


def make_course(folder: Path, size: int) -> Path:
    course, roster = folder / f"class-of-{size}", folder / "roster.csv"
    rows = [f"s{each},Simulated {each},s{each}@example.edu" for each in range(size)]
    roster.write_text("\n".join(["id,name,email", *rows]), encoding="utf-8")
    homework = ["--assignment", "hw", "--roster", roster, "--problems", ",".join(SETS)]
    for arguments in (["init", course], ["generate", course, *homework]):
        subprocess.run([sys.executable, "-m", "workings", *arguments], check=True, capture_output=True)
    return course


def count(folder: Path) -> None:
    """A problem opens if its page has at least one part to answer."""
    with Course(folder) as course, Site(URL, course) as site, TestClient(create_app(site), URL) as web:
        pages = {
            name: web.get(f"/practice/{name}?seed=1").raise_for_status().text
            for name, problem in Catalog().problems.items()
            if problem.set.name in SETS
        }
    asked = {name: len(re.findall(r"\bdata-part=", page)) for name, page in pages.items()}
    closed = [name for name in asked if not asked[name]]
    print(
        f"{folder.name}: {len(asked) - len(closed)} of {len(asked)} open, with {sum(asked.values())} parts."
    )
    print("  Closed:", ", ".join(closed))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for each in sys.argv[1:]:
            count(make_course(Path(scratch), int(each)) if each.isdigit() else Path(each))


if __name__ == "__main__":
    main()
