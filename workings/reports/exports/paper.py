"""A sheet for each student to work on paper, and a separate file of matching keys."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from workings.common.files import replacing, write_text
from workings.common.progress import Progress, quietly
from workings.common.students import Student
from workings.errors import WorkingsError
from workings.generators.handouts.sheet import Sheet
from workings.solutions.rendering.templates import stream
from workings.store.assignment import Assignment
from workings.store.deadlines import shown_due_date

BROWSER_SETTING = "WORKINGS_CHROMIUM"
# A browser lays a whole document out in memory, so a large class is printed from the HTML in parts.
MAX_PDF_PROBLEMS = 3000
_PDF_SECONDS = 600
_BROWSERS = (
    "chromium", "chromium-browser", "google-chrome", "chrome", "msedge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)  # fmt: skip
_FLAGS = (
    "--headless", "--disable-gpu", "--no-first-run", "--no-pdf-header-footer", "--disable-quic",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
)  # fmt: skip


def find_browser() -> str | None:
    chosen = os.environ.get(BROWSER_SETTING)
    return next(filter(None, map(shutil.which, [chosen] if chosen else _BROWSERS)), None)


def browser_command(browser: str, profile: str) -> list[str]:
    # Chromium will not start as root with its own sandbox on.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return [browser, *_FLAGS, *as_root, f"--user-data-dir={profile}"]


def to_paper(
    assignment: Assignment, students: Sequence[Student], out: Path, progress: Progress = quietly
) -> list[str]:
    """Writes HTML, and PDF beside it where that is possible. Returns notes for the instructor."""
    if out.suffix.lower() not in (".html", ".pdf"):
        raise WorkingsError(f"{out} must end in .html or .pdf. Rename it.")
    pages = {"paper/sheets.html.j2": out, "paper/keys.html.j2": out.with_stem(f"{out.stem}-keys")}
    written = []
    for template, path in pages.items():
        written.append(path if path.suffix.lower() == ".html" else path.with_suffix(".html"))
        context = {"title": assignment.title, "copies": _copies(assignment, students, progress)}
        write_text(written[-1], stream(template, **context))
    try:
        _check_size(len(students) * len(assignment.problems))
        written += [_print_to_pdf(page) for page in written]
    except WorkingsError as error:
        message = f"{error} Open {written[0]} and {written[1]} in a browser, and print them from there."
        if out.suffix.lower() == ".pdf":
            raise WorkingsError(message) from None
        return [message]
    return [f"For students: {written[0]}, {written[2]}", f"For staff only: {written[1]}, {written[3]}"]


def _copies(
    assignment: Assignment, students: Sequence[Student], progress: Progress
) -> Iterator[tuple[Student, str, str, Sheet]]:
    for student in progress(students, "Laying out sheets"):
        if issued := assignment.current_sheet(student):
            yield student, issued.code, shown_due_date(assignment, student), assignment.sheet(issued)


def _check_size(problems: int) -> None:
    if problems > MAX_PDF_PROBLEMS:
        raise WorkingsError(
            f"No PDF was made, as the sheets hold more than {MAX_PDF_PROBLEMS:,} problems in all."
        )


def _print_to_pdf(page: Path) -> Path:
    if not (browser := find_browser()):
        raise WorkingsError(
            f"No PDF was made, as no Chromium or Chrome was found. {BROWSER_SETTING} can name one."
        )
    pdf = page.with_suffix(".pdf")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, replacing(pdf) as draft:
        files = [f"--print-to-pdf={draft.resolve()}", page.resolve().as_uri()]
        try:
            subprocess.run(
                [*browser_command(browser, profile), *files], capture_output=True, timeout=_PDF_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise WorkingsError(
                f"No PDF was made, as {browser} took more than {_PDF_SECONDS} seconds."
            ) from None
        if not draft.stat().st_size:
            raise WorkingsError(f"No PDF was made, as {browser} could not print {page}.")
    return pdf
