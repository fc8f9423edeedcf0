"""The play page's files, read once, so that a process serves one version of them whole."""

import gzip
import hashlib
import mimetypes
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from chess_service.pictures import pieces
from chess_service.web.catalogues import catalogues

FOLDER = Path(__file__).with_name("static") / "play"
VERSION_LENGTH = 16

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}</svg>\n'
# A static import, as the formatter writes it. JSDoc's and dynamic ones end otherwise.
_IMPORT = re.compile(r'(?:^import|\bfrom) "(\.[^"]+)";\r?$', re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Asset:
    media_type: str | None
    content: bytes
    gzipped: bytes


class Assets:
    """`version` changes whenever any file does."""

    def __init__(self) -> None:
        self.by_name = {
            name: Asset(mimetypes.guess_type(name)[0], content, gzip.compress(content, mtime=0))
            for name, content in sorted(_contents())
        }
        digest = hashlib.sha256()
        for name, asset in self.by_name.items():
            digest.update(b"%b %d %b" % (name.encode(), len(asset.content), asset.content))
        self.version = digest.hexdigest()[:VERSION_LENGTH]

    def imported_by(self, module: str) -> list[str]:
        """Every module that must have loaded before this one can run."""
        found = [module]
        for name in found:
            for path in _IMPORT.findall(self.by_name[name].content.decode()):
                imported = posixpath.normpath(posixpath.join(name, "..", path))
                if imported not in found:
                    found.append(imported)
        return found[1:]


def _contents() -> Iterator[tuple[str, bytes]]:
    for path in FOLDER.glob("*/**/*"):
        if path.is_file():
            yield path.relative_to(FOLDER).as_posix(), path.read_bytes()
    for name, drawing in pieces.DRAWINGS.items():
        yield f"pieces/{name}.svg", _SVG.format(drawing).encode()
    for language, content in catalogues():
        yield f"languages/{language}.json", content
