"""The course's secret, and the proof that it is the one that this gradebook's sheets and links came from."""

import hmac
import json
import secrets
from pathlib import Path

from workings.common.files import replacing
from workings.errors import WorkingsError
from workings.store.gradebook import Gradebook

SECRET_FILE = "secret.txt"
# Crockford's base 32, which has no letters that look like digits.
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_PROOF = "proof of the secret"
_CURE = (
    "If it is lost for good, `workings init --new-secret` makes another: "
    "everyone keeps their numbers, and links must be sent out again."
)


def sheet_code(secret: str, subject: str) -> str:
    digest = hmac.digest(secret.encode(), subject.encode(), "sha256")
    letters = "".join(_CODE_ALPHABET[byte % 32] for byte in digest)
    return "-".join(["WK", *(letters[start : start + 4] for start in range(0, 16, 4))])


def read_secret(folder: Path, book: Gradebook) -> str:
    """A gradebook belongs to the first secret that is used with it."""
    path = folder / SECRET_FILE
    secret = path.read_text(encoding="utf-8-sig", errors="replace").strip() if path.is_file() else ""
    if len(secret) < 32:
        raise WorkingsError(f"{path} is missing or cut short. Restore it from a backup.", remedy=_CURE)
    if not book.fact(_PROOF):
        book.set_fact(_PROOF, json.dumps([_PROOF, sheet_code(secret, _PROOF)]))
    subject, code = json.loads(book.fact(_PROOF) or "")
    if sheet_code(secret, subject) != code:
        raise WorkingsError(
            f"{path} is not the secret that this gradebook was made with. Restore it from a backup.",
            remedy=_CURE,
        )
    return secret


def write_new_secret(folder: Path, book: Gradebook) -> None:
    with book.transaction(), replacing(folder / SECRET_FILE) as draft:
        book.forget_fact(_PROOF)
        draft.touch(mode=0o600)
        draft.write_text(f"{secrets.token_hex(32)}\n", encoding="ascii")


def replace_lost_secret(folder: Path, book: Gradebook) -> None:
    try:
        read_secret(folder, book)
    except WorkingsError:
        write_new_secret(folder, book)
    else:
        raise WorkingsError(f"{folder / SECRET_FILE} is this gradebook's own, so it was left as it is.")
