"""Rewords the notes that releases 0.1 and 0.2 stored, as they name flags that a page must not show."""

_REWORDED = {
    "To give it to a student, grade it again with --student ID.": (
        "Give it to the right student, or set it aside."
    ),
    " To accept that, use --by-sheet-code.": "",
    " To run it anyway, pass --run-unisolated.": "",
}


def reworded(notes: list[str]) -> list[str]:
    for old, new in _REWORDED.items():
        notes = [each.replace(old, new) for each in notes]
    return notes
