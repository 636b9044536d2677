"""Web addresses, as browsers and other servers are given them."""

import re
from urllib.parse import urlsplit

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
_HOST = re.compile(r"[\w.-]+(:\d+)?|\[[\da-f:.]+\](:\d+)?", re.ASCII)
_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    """As in a browser's Origin header, and safe to put in any other. Raises ValueError if there is none."""
    parts = urlsplit(url.lower())
    if parts.scheme not in _USUAL_PORTS or not _HOST.fullmatch(parts.netloc):
        raise ValueError("is not a web address")
    host = parts.netloc.rpartition(":")[0] if parts.port == _USUAL_PORTS[parts.scheme] else parts.netloc
    return f"{parts.scheme}://{host}"


def encrypted(url: str) -> str:
    """The address itself, if nobody on the network could read what is sent to it."""
    if not origin_of(url).startswith("https:") and urlsplit(url).hostname not in LOOPBACK_NAMES:
        raise ValueError("must start with https://")
    return url
