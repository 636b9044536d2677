"""Hashes passwords with Argon2id, and checks those that release 0.1 hashed with scrypt."""

import hashlib
import hmac
import threading

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

HASHER = PasswordHasher()
PREFIX = "$argon2"

# Each hash takes 64 MB, so a flood of guesses must wait its turn.
_hashing = threading.Semaphore(2)


def hash_password(password: str) -> str:
    with _hashing:
        return HASHER.hash(password.encode(errors="replace"))


def check_password(password: str, stored: str, scrypt_remains: bool) -> str | None:
    """The hash to keep if the password is right. `stored` is empty for an unknown name.

    Every kind of hash that the course holds is worked out once, so the time taken says nothing of the name.
    """
    secret = password.encode(errors="replace")
    with _hashing:
        matches_scrypt = scrypt_remains and _matches_scrypt(secret, stored)
        if not stored.startswith(PREFIX):
            fresh = HASHER.hash(secret)
            return fresh if matches_scrypt else None
        try:
            HASHER.verify(stored, secret)
        except (VerificationError, InvalidHashError):
            return None
        return HASHER.hash(secret) if HASHER.check_needs_rehash(stored) else stored


def _matches_scrypt(secret: bytes, stored: str) -> bool:
    salt, _, key = stored.partition("$")
    found = hashlib.scrypt(secret, salt=salt.encode(), n=2**15, r=8, p=3, maxmem=2**26)
    return hmac.compare_digest(found.hex(), key)
