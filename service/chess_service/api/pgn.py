"""PGN import and export."""

import threading
from collections import deque
from collections.abc import Iterator
from typing import Annotated, Any

from chess_rules import LIMITS, Game, InvalidRequest, PgnGame, Tree, read_pgn, write_pgn
from chess_rules.inner import annotated_game
from chess_service.api.games import GAME_ERRORS, GameRequest, LanguageRequest, game_in
from chess_service.http.context import Context
from chess_service.http.costs import MIB
from chess_service.http.operation import Operation
from chess_service.http.request_fields import Checked, Flag, Members
from chess_service.http.responses import Stream, list_member, spooled

MAX_GAMES = 10_000
MAX_TREE_BYTES = 3 * MIB  # so that what an import gives can be sent back

_HUGE_GAME_BYTES = 256 * 1024


class PgnImportRequest(LanguageRequest):
    pgn = Checked(str, bytes, doc="The text of a PGN file.")
    encoding = Checked(
        str, doc="Of a file, such as `windows-1251`. Default: the `charset` of its `Content-Type`."
    )
    annotations = Flag(
        metadata={"description": "Also give each game's `tree` of comments and variations."}
    )


class AnnotatedGameRequest(GameRequest):
    tags = Checked(
        dict,
        doc="PGN tags. `Result`, `SetUp` and `FEN` always come from the game.",
        additionalProperties={"type": "string", "maxLength": LIMITS.tag_length},
        propertyNames={"pattern": r"^\S+$", "maxLength": 255},
        maxProperties=LIMITS.tags,
    )
    tree = Checked(
        list,
        doc="The moves from `fen` with their annotations, in place of `history` and `moves`. "
        "`ending` applies after the last.",
        items={"$ref": "#/components/schemas/PgnNode"},
        maxItems=LIMITS.plies,
    )
    comment = Checked(str, doc="A comment before the first move.")


class PgnExportRequest(AnnotatedGameRequest):
    pass


class PgnImportReply:
    games: Annotated[list[PgnGame], "In the order of the file."]


class PgnExportReply:
    pgn: Annotated[str, "The game in PGN export format."]


def pgn_import(members: Members, context: Context) -> Stream:
    """Read the games of a PGN file.

    The body is the file itself (at most 5 MiB and 10,000 games), or JSON with its text as `pgn`.
    A game that cannot be read gets an `error` with its line, and the others are still read. Beside
    a file, the other members go in the query.
    """
    # A file is refused as a whole, so none of the reply may leave before its last game is read.
    return spooled(list_member("games", _games_in(members, context)))


def pgn_export(members: Members, context: Context) -> dict[str, Any]:
    """Write a game as PGN.

    Uses the standard's export format, with `SetUp`, `FEN` and `Variant` tags where needed.
    """
    game, tree = annotated_game_in(members)
    return {"pgn": write_pgn(game, members.get("tags"), tree=tree)}


def annotated_game_in(members: Members) -> tuple[Game, Tree | None]:
    """Of an `AnnotatedGameRequest`."""
    comment = members.get("comment")
    if "tree" not in members:
        return (
            annotated_game(game_in(members), None, comment) if comment else (game_in(members), None)
        )
    for name in ("history", "moves"):
        if name in members:
            detail = f"`tree` takes the place of `{name}`. Send only the `fen` at which it starts."
            raise InvalidRequest(detail, field=name)
    start = game_in(members | {"ending": None})
    return annotated_game(start, members.pop("tree"), comment, members.get("ending"))


def _games_in(members: Members, context: Context) -> Iterator[dict[str, Any]]:
    upload = _Upload(members.get("pgn", deque()))
    try:
        entries = read_pgn(
            upload,
            annotations=members.get("annotations", False),
            language=members.get("language"),
            encoding=members.get("encoding"),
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

    def __init__(self, blocks: deque[bytes] | deque[str]) -> None:
        self._blocks = blocks
        self._game_length, self._has_turn = 0, False

    def read(self, size: int) -> bytes | str:
        if self._game_length > _HUGE_GAME_BYTES and not self._has_turn:
            self._has_turn = self._turn.acquire()
        block = self._blocks.popleft() if self._blocks else ""
        self._game_length += len(block)
        return block

    def end_game(self) -> None:
        self._game_length = 0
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
        max_body_bytes=MAX_TREE_BYTES,
        example={"moves": ["f3", "e5", "g4", "Qh4"], "tags": {"Event": "Lesson"}},
    ),
)
