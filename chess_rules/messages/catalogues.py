"""Finds and reads the catalogues. Each .po file in `locales` is a language."""

import os
from binascii import crc32
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from chess_rules.messages.templates import Message

_FOLDER = os.path.join(os.path.dirname(__file__), "locales")
# gettext names a file `pt_BR.po`, and the web calls its language `pt-BR`.
_FILES = {
    name.removesuffix(".po").replace("_", "-"): os.path.join(_FOLDER, name)
    for name in sorted(os.listdir(_FOLDER))
    if name.endswith(".po") and not name.startswith(".")
}

ENGLISH = "en"
LANGUAGES = (ENGLISH, *_FILES)


def translate(message: str, language: str) -> str:
    if language == ENGLISH or not isinstance(message, Message):
        return message
    return message.render(_catalogue(language))


def read_compiled(source: str, suffix: str) -> bytes:
    """What setup.py made of a .po file.

    Its name holds the checksum of its source, so the copy of an earlier source is never found.
    """
    with open(source, "rb") as file:
        name = f"{source.removesuffix('.po')}.{crc32(file.read()):08x}{suffix}"
    if not os.path.exists(name):
        raise RuntimeError(f"{source} has not been compiled since it changed. Run `make build`.")
    with open(name, "rb") as file:
        return file.read()


@cache
def _catalogue(language: str) -> NullTranslations:
    return GNUTranslations(BytesIO(read_compiled(_FILES[language], ".mo")))
