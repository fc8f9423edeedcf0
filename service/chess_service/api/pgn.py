"""PGN import and export."""

import io
import threading
from collections.abc import Iterator
from typing import Annotated, Any

from chess_rules import (
    LIMITS,
    InvalidRequest,
    PgnGame,
    read_pgn,
    write_pgn,
)
from chess_service.api.games import (
    GAME_ERRORS,
    GameRequest,
    LanguageRequest,
    game_in,
)
from chess_service.http.context import Context
from chess_service.http.costs import MIB
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    Checked,
    Flag,
    Members,
)
from chess_service.http.responses import Stream, list_member, spooled

MAX_GAMES = 10_000

_HUGE_GAME_BYTES = 256 * 1024


def tags_field() -> Checked:
    return Checked(
        dict,
        doc="PGN tags. `Result`, `SetUp`, `FEN` and `Variant` always come from the game.",
        additionalProperties={"type": "string", "maxLength": LIMITS.tag_length},
        propertyNames={"pattern": "^[A-Za-z0-9_]+$", "maxLength": LIMITS.tag_length},
        maxProperties=LIMITS.tags,
    )


class PgnImportRequest(LanguageRequest):
    pgn = Checked(str, bytes, doc="The text of a PGN file.")
    annotations = Flag(
        metadata={"description": "Also give each game's `tree` of comments and variations."}
    )


class PgnExportRequest(GameRequest):
    tags = tags_field()
    tree = Checked(
        list,
        doc="The moves from `fen` with their annotations, in place of `history` and `moves`. "
        "`ending` applies after the last.",
        items={"$ref": "#/components/schemas/PgnNode"},
        maxItems=LIMITS.plies,
    )
    comment = Checked(str, doc="A comment before the first move.")


class PgnImportReply:
    games: Annotated[list[PgnGame], "In the order of the file."]


class PgnExportReply:
    pgn: Annotated[str, "The game in PGN export format."]


def pgn_import(members: Members, context: Context) -> Stream:
    """Read the games of a PGN file.

    The body is the file itself (UTF-8, UTF-16 or Windows-1252; at most 5 MiB and 10,000 games),
    or JSON with its text as `pgn`. A game that cannot be read gets an `error` with its line, and
    the others are still read. Beside a file, `annotations` and `language` go in the query.
    """
    # A file is refused as a whole, so none of the reply may leave before its last game is read.
    return spooled(list_member("games", _games_in(members, context)))


def pgn_export(members: Members, context: Context) -> dict[str, Any]:
    """Write a game as PGN.

    Uses the standard's export format, with `SetUp`, `FEN` and `Variant` tags where needed.
    """
    tags, comment = members.get("tags"), members.get("comment")
    if "tree" not in members:
        return {"pgn": write_pgn(game_in(members), tags, comment=comment)}
    for name in ("history", "moves"):
        if name in members:
            detail = f"`tree` takes the place of `{name}`. Send only the `fen` at which it starts."
            raise InvalidRequest(detail, field=name)
    start, ending = game_in(members | {"ending": None}), members.get("ending")
    return {"pgn": write_pgn(start, tags, tree=members["tree"], comment=comment, ending=ending)}


def _games_in(members: Members, context: Context) -> Iterator[dict[str, Any]]:
    upload = _Upload(members.get("pgn", b""))
    try:
        entries = read_pgn(
            upload,
            annotations=members.get("annotations", False),
            language=members.get("language"),
            checkpoint=context.check,
        )
        for count, entry in enumerate(entries, 1):
            if count > MAX_GAMES:
                detail = f"A file may hold at most {MAX_GAMES} games. Split it."
                raise InvalidRequest(detail, field="pgn")
            yield entry.to_dict()
            upload.end_game()
    finally:
        upload.end_game()


class _Upload:
    """A file in which a huge game waits for its turn, since it can take ten times its size."""

    _turn = threading.Lock()

    def __init__(self, content: bytes) -> None:
        self._file = io.BytesIO(content)
        self._game_start, self._has_turn = 0, False

    def read(self, size: int) -> bytes:
        if self._file.tell() - self._game_start > _HUGE_GAME_BYTES and not self._has_turn:
            self._has_turn = self._turn.acquire()
        return self._file.read(size)

    def end_game(self) -> None:
        self._game_start = self._file.tell()
        if self._has_turn:
            self._has_turn = False
            self._turn.release()


OPERATIONS = (
    Operation(
        path="/v1/pgn/import",
        answer=pgn_import,
        request=PgnImportRequest(),
        reply=PgnImportReply,
        errors=("invalid_pgn",),
        max_body_bytes=5 * MIB,
        file_member="pgn",
        example={"pgn": '[Event "Lesson"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'},
    ),
    Operation(
        path="/v1/pgn/export",
        answer=pgn_export,
        request=PgnExportRequest(),
        reply=PgnExportReply,
        errors=GAME_ERRORS,
        example={"moves": ["f3", "e5", "g4", "Qh4"], "tags": {"Event": "Lesson"}},
    ),
)
