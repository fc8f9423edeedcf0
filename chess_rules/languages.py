"""What a `language` argument sets: the words of messages, and the letters of moves."""

from dataclasses import replace
from functools import cache
from gettext import NullTranslations
from typing import Any

from chess_rules.arguments import is_absent
from chess_rules.errors import IllegalMove, InvalidRequest, quoted
from chess_rules.messages.catalogues import ENGLISH, LANGUAGES, translate
from chess_rules.messages.templates import PIECE_LETTERS, Message, letter_table
from chess_rules.notation.moves import ENGLISH_READER, MoveReader
from chess_rules.notation.typography import word_of
from chess_rules.values import Move, Reason

_BY_LOWER_CASE = {code.lower(): code for code in LANGUAGES}


class Language:
    """There is one for each code, from `read_language`, and one more: `UNSTATED`."""

    def __init__(self, code: str) -> None:
        letters = translate(PIECE_LETTERS, code)
        self.code = code
        self.reader = ENGLISH_READER if letters == PIECE_LETTERS else MoveReader(letters.split())
        self._table = letter_table(letters)
        self._letters_only = _LettersOnly(letters)

    @property
    def local_letters(self) -> dict[int, str] | None:
        """What turns SAN into `local_san`, if moves are to have that."""
        return None if self is UNSTATED else self._table

    def words(self, message: str) -> str:
        return translate(message, self.code)

    def move(self, move: Move) -> Move:
        """The move with its `local_san`."""
        if self is UNSTATED:
            return move
        return _LocalMove(move.to_dict() | {"local_san": move.san.translate(self._table)})

    def detail(self, reason: Reason) -> str:
        """An error's detail is English, but a move that it suggests must be one that we read."""
        if self.reader is ENGLISH_READER or not isinstance(reason.message, Message):
            return reason.message
        return reason.message.render(self._letters_only)

    def refusal(
        self, reason: Reason, detail: str = "", *, field: str, index: int | None = None
    ) -> IllegalMove:
        detail = detail or self.detail(reason)
        if self.code != ENGLISH:
            reason = replace(reason, message=self.words(reason.message))
        return IllegalMove(reason, detail, field=field, index=index)


class _LettersOnly(NullTranslations):
    def __init__(self, letters: str) -> None:
        super().__init__()
        self._letters = letters

    def gettext(self, message: str) -> str:
        return self._letters if message == PIECE_LETTERS else message


class _LocalMove(Move):
    """A subclass, so that the core makes its many moves without a thought for languages."""

    __slots__ = ("_local_san",)

    def __init__(self, members: dict[str, Any]) -> None:
        super().__init__(members)
        self._local_san: str = members["local_san"]

    @property
    def local_san(self) -> str:
        return self._local_san

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"local_san": self._local_san}

    def __reduce__(self) -> tuple[Any, ...]:
        return _LocalMove, (self.to_dict(),)  # so this class keeps its name and module


# English, for a caller who names no language. It adds no `local_san` to what moves write out.
UNSTATED = Language(ENGLISH)
_language = cache(Language)


def read_language(value: object) -> Language:
    """A region that has no catalogue of its own, as in "de-AT", gets its language's."""
    if is_absent(value):
        return UNSTATED
    tag = word_of(value).replace("_", "-")
    if code := _BY_LOWER_CASE.get(tag) or _BY_LOWER_CASE.get(_without_region(tag)):
        return _language(code)
    allowed = " or ".join(f'"{each}"' for each in LANGUAGES)
    raise InvalidRequest(f"`language` must be {allowed}, not {quoted(value)}.", field="language")


def _without_region(tag: str) -> str:
    language, _, region = tag.partition("-")
    return language if region.isalnum() else tag
