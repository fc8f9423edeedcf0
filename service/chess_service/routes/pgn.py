"""PGN import and export."""

from collections.abc import Iterator
from typing import Any

from chess_rules import InvalidRequest, read_pgn, write_pgn
from chess_service.fragments import encoded_list
from chess_service.operation import MIB, Effort, Operation
from chess_service.schemas import replies, requests
from chess_service.schemas.requests import Members
from chess_service.turns import GAME_ERRORS, game_in

MAX_GAMES = 10_000

_BRIEF_LENGTH = 64 * 1024


def pgn_import(members: Members) -> dict[str, Any]:
    """Read the games of a PGN file.

    The body is the file itself (UTF-8, UTF-16 or Windows-1252; at most 5 MiB and 10,000 games),
    or JSON with its text as `pgn`. Main lines are read. A game that cannot be read gets an
    `error` with its line, and the others are still read.
    """
    return {"games": encoded_list(_games_in(members.get("pgn", "")))}


def pgn_export(members: Members) -> dict[str, Any]:
    """Write a game as PGN.

    Uses the standard's export format, with `SetUp`, `FEN` and `Variant` tags where needed.
    """
    return {"pgn": write_pgn(game_in(members), members.get("tags"))}


def _games_in(source: bytes | str) -> Iterator[dict[str, Any]]:
    for count, entry in enumerate(read_pgn(source), 1):
        if count > MAX_GAMES:
            detail = f"A file may hold at most {MAX_GAMES} games. Split it."
            raise InvalidRequest(detail, field="pgn")
        yield entry.to_dict()


def _effort_of_import(members: Members) -> Effort:
    return Effort.BRIEF if len(members.get("pgn", "")) <= _BRIEF_LENGTH else Effort.HEAVY


OPERATIONS = (
    Operation(
        path="/v1/pgn/import",
        answer=pgn_import,
        request=requests.PgnImportRequest(),
        reply=replies.PgnImportReply,
        errors=("invalid_pgn",),
        effort=_effort_of_import,
        max_body_bytes=5 * MIB,
        file_member="pgn",
        example={"pgn": '[Event "Lesson"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'},
    ),
    Operation(
        path="/v1/pgn/export",
        answer=pgn_export,
        request=requests.PgnExportRequest(),
        reply=replies.PgnExportReply,
        errors=GAME_ERRORS,
        example={"moves": ["f3", "e5", "g4", "Qh4"], "tags": {"Event": "Lesson"}},
    ),
)
