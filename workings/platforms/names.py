"""Compares names and headings whatever their case, accents, spacing and order."""

import re
import unicodedata

_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
_MOST_WORDS = 12


def words(text: str) -> list[str]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", plain.casefold())


def squash(text: str) -> str:
    return "".join(words(text))


def spellings(name: str) -> set[str]:
    """Every way that a platform may join the name's words, as the surname could start at any of them."""
    # Some versions of Canvas drop an accented letter from a file name altogether.
    ascii_only = unicodedata.normalize("NFC", name).encode("ascii", errors="ignore").decode()
    found = set()
    for parts in (words(name), words(ascii_only)):
        suffix = parts.pop() if len(parts) > 2 and parts[-1] in _SUFFIXES else ""
        for start in range(min(len(parts), _MOST_WORDS)):
            surname, given = "".join(parts[start:]), "".join(parts[:start])
            found |= {surname + given + suffix, surname + suffix + given}
    return found


def given_name_first(sortable_name: str) -> str:
    surname, _, rest = sortable_name.partition(",")
    given, comma, suffix = rest.partition(",")
    return f"{given.strip()} {surname.strip()}{comma}{suffix}".strip()
