"""Finds the header row of a list of students, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from workings.errors import WorkingsError
from workings.platforms.names import squash
from workings.platforms.spreadsheets.tables import Table, cell_at

_ROWS_SEARCHED = 50

# The headings for each meaning, as `squash` gives them. Those before a `|` are preferred to those after.
_HEADINGS = {
    "number": "sisuserid sisid orgdefinedid "
    "| studentid studentnumber studentno studentnum studentnr studentidnumber sid "
    "idnumber idno matriculationnumber matrikelnummer matrikelnr idnummer numerodidentification "
    "numeroetudiant numerodeid numerodeidentificacao codiceidentificativo studentnummer "
    "| rollnumber rollno registrationnumber regno universityid campusid uid uin",
    "id": "id identifier identifiant identificador identificativo identificatie | userid",
    "login": "sisloginid | username login loginid netid anmeldename nomdutilisateur nombredeusuario",
    "name": "name fullname studentname studentfullname studentsname vollstandigername nomcomplet "
    "nombrecompleto nomecompleto volledigenaam firstnamelastname firstnamesurname lastnamefirstname "
    "namelastfirst | student displayname names",
    "first": "firstname firstnames givenname givennames forename forenames first studentfirstname vorname "
    "prenom nombre nome voornaam | preferredname",
    "last": "lastname surname familyname last studentlastname nachname nom nomdefamille apellido apellidos "
    "cognome sobrenome achternaam",
    "email": "email emailaddress studentemail studentemailaddress emailid emailadresse emailadres "
    "adressedecourriel courriel direcciondecorreo correo correoelectronico indirizzoemail enderecodeemail "
    "| mail emails universityemail schoolemail",
    "section": "section sections sectionname | group groups gruppe gruppen groupe groupes grupo grupos",
    "role": "role roles rolle rollen",
    "grade": "grade bewertung note calificacion valutazione cijfer beoordeling nota",
    "maximum": "maximumgrade bestwertung notemaximale calificacionmaxima votomassimo valutazionemassima "
    "maximumcijfer maximalebeoordeling notamaxima",
    "changeable": "gradecanbechanged bewertungkanngeandertwerden lanotepeutetremodifiee "
    "lacalificacionpuedesercambiada",
    "feedback": "feedbackcomments feedbackalskommentar feedbackparcommentaires "
    "comentariosderetroalimentacion commenti feedbackopmerkingen comentariosdefeedback",
}
_MEANINGS = {
    heading: (meaning, rank)
    for meaning, ranks in _HEADINGS.items()
    for rank, headings in enumerate(ranks.split("|"))
    for heading in headings.split()
}
IDENTIFYING = {"number", "id", "login", "email"}
PERSONAL = {*IDENTIFYING, "name", "first", "last"}
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff]")
PARTICIPANT = re.compile(r"\D+?(\d+)")
CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)

# The platform that exported a table, or empty for any other table.
Layout = Literal["canvas", "moodle", "brightspace", ""]


@dataclass(frozen=True)
class Header:
    index: int
    columns: dict[str, int]
    platform: Layout

    def cell(self, row: Sequence[str], meaning: str) -> str:
        return " ".join(_INVISIBLE.sub("", cell_at(row, self.columns.get(meaning))).split())


def find_header(name: str, table: Table) -> Header | None:
    """Finds the row with the most headings about a person, at least one of which must identify them."""
    candidates = [
        (index, meanings)
        for index, row in enumerate(table.rows[:_ROWS_SEARCHED])
        if (meanings := _meanings(row)).keys() & IDENTIFYING
    ]
    if not candidates:
        return None
    index, meanings = max(candidates, key=lambda each: len(each[1].keys() & PERSONAL))
    platform = _platform(table.rows[index], table.rows[index + 1 :], meanings)
    if not platform:
        _refuse_rivals(name, table, index, meanings)
    columns = {meaning: found[0] for meaning, found in meanings.items()}
    if "name" in columns and "first" in columns and "last" not in columns:
        # Beside a given name, "Name" is the surname, unless it already holds the given name.
        row = next((row for row in table.rows[index + 1 :] if cell_at(row, columns["first"])), [])
        if " " not in cell_at(row, columns["name"]):
            columns["last"] = columns.pop("name")
    return Header(index, columns, platform)


def is_points_row(row: Sequence[str]) -> bool:
    return any(squash(cell) == "pointspossible" for cell in row if cell)


def _meanings(row: Sequence[str]) -> dict[str, list[int]]:
    """For each meaning, the columns with the most preferred of its headings."""
    ranked: dict[str, dict[int, list[int]]] = {}
    for column, heading in enumerate(row):
        if not heading:
            continue
        if known := _MEANINGS.get(squash(heading.replace("#", "number"))) or _MEANINGS.get(squash(heading)):
            ranked.setdefault(known[0], {}).setdefault(known[1], []).append(column)
    return {meaning: by_rank[min(by_rank)] for meaning, by_rank in ranked.items()}


def _platform(header: list[str], body: list[list[str]], meanings: dict[str, list[int]]) -> Layout:
    headings = {squash(heading) for heading in header}
    # A typed list may also say Student, ID and Section, and its ids are not Canvas's.
    if {"id", "section"} <= headings and (
        headings & {"sisuserid", "sisloginid"}
        or any(map(is_points_row, body[:5]))
        or ("student" in headings and any(CANVAS_ASSIGNMENT.fullmatch(each.strip()) for each in header))
    ):
        return "canvas"
    if headings & {"orgdefinedid", "endoflineindicator"}:
        return "brightspace"
    if "id" in meanings:
        first = next(filter(None, (cell_at(row, meanings["id"][0]) for row in body)), "")
        is_worksheet = "maximum" in meanings or ("identifier" in headings and first.startswith("Participant"))
        if is_worksheet and PARTICIPANT.fullmatch(first):
            return "moodle"
    return ""


def _refuse_rivals(name: str, table: Table, index: int, meanings: dict[str, list[int]]) -> None:
    """Raises if two columns could equally be the id, and they disagree."""
    first, *rivals = meanings.get("number") or meanings.get("id") or [0]
    header = table.rows[index]
    for rival in rivals:
        if any(cell_at(row, rival) not in ("", cell_at(row, first)) for row in table.rows[index + 1 :]):
            raise WorkingsError(
                f"{name}, row {index + 1}: both `{header[first]}` (column {first + 1}) and `{header[rival]}` "
                f"(column {rival + 1}) could be the student's id. Delete or rename one."
            )
