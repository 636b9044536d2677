"""Serves the app under a path, such as /stats101, while its routes and templates all write from `/`."""

import re

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# People's text has its angle brackets and quotes escaped, so only our own markup can match these.
_TAG = re.compile(rb"<[a-z][^<>]*>")
_ADDRESS = re.compile(rb'(\s(?:data-)?(?:href|src|action|formaction)=")(?=/(?!/))')
_FROM_ROOT = re.compile(r"\A(?=/(?!/))")
_COOKIE_PATH = re.compile(r"; Path=(/[^;]*)")


class Prefix:
    """Takes the prefix off each request, and puts it on each link, redirect and cookie of the response.

    Scripts are not rewritten, so they use relative addresses or read them from the page.
    """

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self.app, self.prefix = app, prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not self.prefix:
            await self.app(scope, receive, send)
            return
        start: Message = {}
        page = bytearray()

        async def send_prefixed(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._prefix_headers(message)
                if MutableHeaders(scope=message).get("content-type", "").startswith("text/html"):
                    start.update(message)
                    return
            if not start:
                await send(message)
                return
            page.extend(message.get("body", b""))
            if not message.get("more_body"):
                body = _TAG.sub(self._prefix_tag, bytes(page))
                MutableHeaders(scope=start)["content-length"] = str(len(body))
                await send(start)
                await send({**message, "body": body})

        await self.app(self._inner(scope), receive, send_prefixed)

    def _inner(self, scope: Scope) -> Scope:
        # The proxy may have taken it off already.
        path = scope["path"]
        if f"{path}/".startswith(f"{self.prefix}/"):
            path = path.removeprefix(self.prefix) or "/"
        # A course at the root sends its cookies here too. Ours come first, but the last one would be read.
        headers = [
            (name, b";".join(reversed(value.split(b";"))) if name == b"cookie" else value)
            for name, value in scope["headers"]
        ]
        return {**scope, "path": path, "headers": headers}

    def _prefix_headers(self, message: Message) -> None:
        def changed(name: bytes, value: str) -> str:
            if name == b"set-cookie":
                return _COOKIE_PATH.sub(lambda path: f"; Path={self.prefix}{path[1].rstrip('/')}", value)
            return _FROM_ROOT.sub(self.prefix, value) if name == b"location" else value

        message["headers"] = [
            (name, changed(name, value.decode("latin-1")).encode("latin-1"))
            for name, value in message["headers"]
        ]

    def _prefix_tag(self, tag: re.Match[bytes]) -> bytes:
        return _ADDRESS.sub(lambda opening: opening[1] + self.prefix.encode(), tag[0])
