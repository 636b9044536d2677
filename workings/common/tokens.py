"""Unguessable tokens for links, and the digests that are stored in their place."""

import base64
import hashlib
import hmac
import json


def derive(secret: str, *subject: str) -> str:
    """160 bits in lower-case letters and digits, which no mail program breaks."""
    code = hmac.digest(secret.encode(), json.dumps(subject).encode(), "sha256")
    return base64.b32encode(code[:20]).decode().lower()


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
