"""The play page's files, read once, so that a process serves one version of them whole.

A first visit needs only one script and one style sheet, which has the pieces in it.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from chess_service.pictures import pieces
from chess_service.web.bundles import bundles
from chess_service.web.catalogues import catalogues

FOLDER = Path(__file__).with_name("static") / "play"
VERSION_LENGTH = 16

_FIRST_MODULE = "scripts/main.js"
_FIRST_STYLES = "styles/main.css"
_STYLE_LINK = re.compile(r' *<link rel="stylesheet" href="play/([^"]+)" />\n')
_STYLE_COMMENT = re.compile(r"/\*\s.*?\*/", re.DOTALL)
_PIECE_URL = re.compile(r'url\("\.\./pieces/(\w+)\.svg"\)')
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}</svg>\n'


@dataclass(frozen=True, slots=True)
class Asset:
    media_type: str | None
    content: bytes
    gzipped: bytes


class Assets:
    """`version` changes whenever any file does. `html` is the page, which names them with it."""

    def __init__(self) -> None:
        html = (FOLDER / "index.html").read_text("utf-8")
        self.by_name = {
            name: Asset(mimetypes.guess_type(name)[0], content, gzip.compress(content, mtime=0))
            for name, content in sorted(_contents(_STYLE_LINK.findall(html)))
        }
        digest = hashlib.sha256()
        for name, asset in self.by_name.items():
            digest.update(b"%b %d %b" % (name.encode(), len(asset.content), asset.content))
        self.version = digest.hexdigest()[:VERSION_LENGTH]
        link = f'<link rel="stylesheet" href="play/{_FIRST_STYLES}" />\n'
        html = _STYLE_LINK.sub("", html).replace("</head>", f"{link}</head>", 1)
        self.html = html.replace('="play/', f'="play/{self.version}/')


def _contents(first_styles: list[str]) -> Iterator[tuple[str, bytes]]:
    scripts = dict(bundles(_texts("scripts/**/*.js"), _FIRST_MODULE))
    for name, bundle in scripts.items():
        yield name, bundle.encode()
    styles = _texts("styles/**/*.css")
    styles[_FIRST_STYLES] = "".join(map(styles.pop, first_styles))
    for name, sheet in styles.items():
        yield name, _PIECE_URL.sub(_embedded_piece, _STYLE_COMMENT.sub("", sheet)).encode()
    for name, drawing in pieces.DRAWINGS.items():
        yield f"pieces/{name}.svg", _SVG.format(drawing).encode()
    for name, content in catalogues(scripts):
        yield f"languages/{name}.json", content


def _texts(pattern: str) -> dict[str, str]:
    return {
        path.relative_to(FOLDER).as_posix(): path.read_text("utf-8")
        for path in FOLDER.glob(pattern)
    }


def _embedded_piece(found: re.Match[str]) -> str:
    picture = quote(_SVG.format(pieces.DRAWINGS[found[1]]), safe=" /=:,<>")
    return f'url("data:image/svg+xml,{picture}")'
