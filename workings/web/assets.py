"""The style sheets and scripts."""

from fastapi import APIRouter, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from workings.common.tokens import digest_of
from workings.solutions.rendering.templates import FOLDER

# Named here because Windows takes these from its registry, where they are often wrong.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FILES = {
    path.name: (path.read_text(encoding="utf-8"), _TYPES[path.suffix])
    for path in (*(FOLDER / "html").iterdir(), *(FOLDER / "web" / "static").iterdir())
    if path.suffix in _TYPES
}

router = APIRouter()


@router.get("/static/{file}")
async def asset(request: Request, file: str) -> Response:
    if file not in _FILES:
        raise HTTPException(404)
    text, media_type = _FILES[file]
    headers = {"Cache-Control": "no-cache", "ETag": f'"{digest_of(text)[:16]}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(text, media_type=media_type, headers=headers)
