"""PGN import and export."""

import io
import threading
from collections.abc import Iterator
from typing import Any

from marshmallow import Schema, fields

from chess_rules import (
    LIMITS,
    InvalidRequest,
    PgnWarningCode,
    read_pgn,
    write_pgn,
)
from chess_service.api.games import GAME_ERRORS, GameRequest, LanguageRequest, game_in
from chess_service.api.values import Game, Status
from chess_service.http.context import Context
from chess_service.http.operation import MIB, Operation
from chess_service.http.reply_fields import (
    described,
    integer,
    list_of,
    nested,
    open_set,
    text,
    texts,
)
from chess_service.http.request_fields import (
    Checked,
    Flag,
    Members,
)
from chess_service.http.responses import Stream, list_member, spooled
from chess_service.sharing.lanes import Effort

MAX_GAMES = 10_000

_BRIEF_LENGTH = 64 * 1024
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


class PgnNode(Schema):
    san = text("The move. An import gives both this and `uci`; an export needs one.", optional=True)
    uci = text("A null move, in a variation, is `0000` here and `--` in `san`.", optional=True)
    comment_before = text("A comment that leads up to the move.", optional=True)
    comment = text("The comment after it, without its clock and evaluation.", optional=True)
    nags = fields.List(
        fields.Integer(), **described("Glyphs from 0 to 255, such as 2 for `?`.", optional=True)
    )
    clock_ms = integer("The time that the mover has left, from `[%clk]`.", optional=True)
    score_cp = integer("From White's side, from `[%eval]`.", optional=True)
    mate = integer("Moves to mate, negative if Black gives it, from `[%eval]`.", optional=True)
    variations = fields.List(
        fields.List(fields.Nested(lambda: PgnNode())),
        **described("Lines that are played instead of this move.", optional=True),
    )


class PgnWarning(Schema):
    code = open_set(PgnWarningCode, "The kind of damage.")
    detail = text("What was passed over, or how it was read.")
    line = integer("Where, counted from 1.")


class PgnError(Schema):
    code = text("A problem's code.")
    detail = text("What is wrong.")
    line = integer("Where, counted from 1.")


class PgnGame(Schema):
    tags = fields.Dict(fields.String(), fields.String(), **described("As in the file."))
    game = nested(Game, "If it could be read.", optional=True)
    status = nested(Status, "At its end.", optional=True)
    san = texts("Its main line.", optional=True)
    error = nested(PgnError, "If it could not be read.", optional=True)
    warnings = list_of(PgnWarning, "Damage that was passed over. Usually empty.")
    tree = list_of(PgnNode, "With `annotations`, its main line as nodes.", optional=True)
    comment = text("With `annotations`, any comment before the first move.", optional=True)


class PgnImportReply(Schema):
    games = list_of(PgnGame, "In the order of the file.")


class PgnExportReply(Schema):
    pgn = text("The game in PGN export format.")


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


def _effort_of_import(members: Members) -> Effort:
    return Effort.BRIEF if len(members.get("pgn", "")) <= _BRIEF_LENGTH else Effort.HEAVY


OPERATIONS = (
    Operation(
        path="/v1/pgn/import",
        answer=pgn_import,
        request=PgnImportRequest(),
        reply=PgnImportReply,
        errors=("invalid_pgn",),
        effort=_effort_of_import,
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
