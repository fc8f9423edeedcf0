"""Every word of the page can be translated."""

import re
from pathlib import Path

from babel.messages.extract import extract_from_file

import chess_service

SCRIPTS = Path(chess_service.__file__).with_name("web") / "static" / "play" / "scripts"
KEYWORDS = {"say": None, "sayCounted": (1, 2)}


def test_babel_finds_every_template():
    scripts = [path for path in SCRIPTS.rglob("*.js") if path.name != "say.js"]
    calls = {path: len(re.findall(r"\bsay(?:Counted)?\(", path.read_text())) for path in scripts}
    found = {path: len(extract_from_file("javascript", path, KEYWORDS)) for path in scripts}
    assert found == calls
    assert sum(found.values()) > 100
