"""Reads who submitted each folder of a Gradescope export, and when."""

import re
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from workings.errors import WorkingsError
from workings.platforms.downloads.archives import Entry, UnreadableError
from workings.platforms.downloads.submission import Label, Submitter
from workings.solutions.definition.yaml_source import parse

METADATA = "submission_metadata.yml"
# The limit is high, as the file holds every test result of every attempt.
MAX_VALUES = 10_000_000

_UPLOAD = re.compile(r"submission_(\d{1,20})(?:\.zip)?|(\d{1,20})\.pdf")
# Ruby ends the document after some blocks of text, and then carries on with the same mapping.
_DOCUMENT_MARK = re.compile(rb"(?m)^(?:\.\.\.|---)[ \t]*(?=\r?$)")
_NO_EXTENSIONS = "Gradescope's export shows no extension. Enter any extensions here too."
_NO_RECORD = (
    f"{METADATA} does not say who handed in this work or when, "
    "so it goes by sheet code and is not shown as late."
)


def read_gradescope_labels(names: Collection[str], metadata: Entry | None) -> dict[str, Label]:
    """The label of each name in one folder that is a Gradescope submission."""
    uploads = [
        found for name in names if (found := _UPLOAD.fullmatch(name)) and (metadata or found[1] is not None)
    ]
    records = _read_records(metadata) if uploads and metadata else {}
    labels = {}
    for found in uploads:
        record = _fields(records.get(found[0].removesuffix(".zip")))
        listed = record.get("submitters")
        people = listed if isinstance(listed, list) else []
        extended_to = latest_due_date([record, *people])
        labels[found[0]] = Label(
            "Gradescope",
            found[0],
            "",
            _submitters(people),
            _time(_text(record.get("created_at"))),
            serial=int(found[1] or found[2]),
            extended_to=extended_to,
            assumed=_NO_RECORD if not record else "" if extended_to else _NO_EXTENSIONS,
        )
    return labels


def latest_due_date(holders: Iterable[object]) -> datetime | None:
    """The latest due date among these people or submissions, which a whole group shares."""
    places = [place for each in map(_fields, holders) for place in (each, _fields(each.get("assignment")))]
    dates = (_time(_text(place.get("due_date"))) for place in places)
    return max(filter(None, dates), key=datetime.timestamp, default=None)


def _read_records(metadata: Entry) -> dict[str, Any]:
    name = "/".join(metadata.parts)
    try:
        return _fields(parse(_DOCUMENT_MARK.sub(b"", metadata.read()), name, MAX_VALUES))
    except (UnreadableError, WorkingsError) as error:
        place = re.match(rf"{re.escape(name)}, line \d+", str(error))
        raise WorkingsError(
            f"{place[0] if place else name}: is damaged or too large, so it cannot say who submitted what. "
            "Export the submissions again, or delete this file to go by sheet codes alone."
        ) from None


def _fields(mapping: object) -> dict[str, Any]:
    """Ruby writes its keys with a leading colon."""
    return {key.lstrip(":"): value for key, value in mapping.items()} if isinstance(mapping, dict) else {}


def _text(value: object) -> str:
    return str(value).strip() if isinstance(value, str) and value not in ("~", "null") else ""


def _submitters(people: list[object]) -> tuple[Submitter, ...]:
    details = ([_text(_fields(person).get(key)) for key in ("name", "email", "sid")] for person in people)
    return tuple(
        Submitter("Gradescope", name=name, email=email, sis=sid)
        for name, email, sid in details
        if name or email or sid
    )


def _time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(re.sub(r" (?=Z$|[+-][\d:]+$)", "", text.replace(" UTC", " Z")))
    except ValueError:
        return None
