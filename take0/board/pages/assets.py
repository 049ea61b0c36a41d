"""The files that pages load: the style sheet, the font, and pictures."""

import zlib
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from take0.files.bundled import bundled_folder

_OWN = Path(__file__).with_name("static")
_FONTS = Path(str(files("fontpkg_chakra_petch")), "files")
_FILES = {
    path.name: path
    for path in (*_OWN.iterdir(), *_FONTS.glob("*.ttf"), *(bundled_folder() / "songs").glob("*.jpg"))
}
# Not by `mimetypes`, which on Windows reads whatever programs have put in the registry.
_TYPES = {".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf", ".jpg": "image/jpeg"}
_HEADERS = {"Cache-Control": "public, max-age=604800", "X-Content-Type-Options": "nosniff"}
STYLE_VERSION = f"{zlib.crc32(_FILES['board.css'].read_bytes()):08x}"  # so that an upgrade shows at once

router = APIRouter()


@router.api_route("/static/{name}", methods=["GET", "HEAD"])
async def static_file(name: str) -> FileResponse:
    if (path := _FILES.get(name)) is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return FileResponse(path, headers=_HEADERS, media_type=_TYPES.get(path.suffix))
