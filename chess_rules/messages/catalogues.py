"""Finds and reads the catalogues. Each .po file in `locales` is a language.

They are compiled in memory when first needed, so no install can hold a stale compiled copy.
"""

import os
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


@cache
def _catalogue(language: str) -> NullTranslations:
    from babel.messages import mofile, pofile  # English needs none of Babel

    compiled = BytesIO()
    with open(_FILES[language], "rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source, abort_invalid=True))
    compiled.seek(0)
    return GNUTranslations(compiled)
