"""Turns the games of a PGN file into `Game`s, and each bad one into an error of its own.

bytes → decoding → window → tokens → parser → a draft, and with annotations an outline
                                            → a `Game`, and with annotations a tree
"""

from collections.abc import Callable, Iterator
from operator import attrgetter

from chess_rules.core.board import Board
from chess_rules.core.record import Record
from chess_rules.errors import IllegalMove, InvalidPgn, quoted
from chess_rules.languages import UNSTATED, read_language
from chess_rules.pgn.comments import tidy
from chess_rules.pgn.decoding import Source, read_text
from chess_rules.pgn.drafts import BadGame, Draft
from chess_rules.pgn.headers import game_with_result, start_of
from chess_rules.pgn.lines import build_line, why_not
from chess_rules.pgn.outline import Outline, text_of
from chess_rules.pgn.parser import parse_games
from chess_rules.pgn.values import PgnGame, PgnWarning
from chess_rules.pgn.window import Window


def read_pgn(
    source: Source,
    *,
    annotations: bool = False,
    language: str | None = None,
    checkpoint: Callable[[], object] | None = None,
) -> Iterator[PgnGame]:
    """Each game of a PGN file: its bytes, its text, its `pathlib.Path`, or the open file.

    Only one game is held at a time. With `annotations`, each has its `tree` of comments and
    variations too. Moves are read with the letters of `language`, which each game then has.
    Iterating raises `InvalidPgn` if there is no game. `checkpoint` is called every few
    milliseconds, even within one game, and may raise an exception to end the reading.

    >>> (entry,) = read_pgn("1. e4 {best by test} e5 *", annotations=True)
    >>> entry.game.history, entry.tree[0].comment
    (('e2e4', 'e7e5'), 'best by test')
    """
    found, spoken = False, read_language(language)
    for draft, outline in parse_games(Window(read_text(source)), annotations, spoken, checkpoint):
        found = True
        try:
            entry = _entry(draft, outline)
        except BadGame as bad:
            entry = PgnGame(draft.tags, error=bad.error, warnings=_warnings(draft))
        yield entry
    if not found:
        advice = 'PGN looks like "1. e4 e5 2. Nf3 *".'
        if isinstance(source, str) and source[-4:].lower() == ".pgn":
            advice = "To read a file, give its name as a `pathlib.Path`."
        raise InvalidPgn(f"There is no game in this text. {advice}")


def _entry(draft: Draft, outline: Outline | None) -> PgnGame:
    if draft.fault and not draft.plies_before_fault:
        raise BadGame(draft.fault)
    start = start_of(draft)
    _settle_doubts(draft, start)
    game = game_with_result(_main_line(draft, start), draft)
    if draft.language is not UNSTATED:
        game = game.in_language(draft.language.code)
    if not outline:
        return PgnGame(draft.tags, game, warnings=_warnings(draft))
    outline.end_line()
    tree = build_line(outline.main_line, start, draft)
    outline.main_line.clear()  # which takes more memory than the tree
    comment = tidy(text_of(outline.comment)) or None
    return PgnGame(draft.tags, game, warnings=_warnings(draft), tree=tree, comment=comment)


def _main_line(draft: Draft, start: Board) -> Record:
    record = Record(start)
    played = record.extend(map(draft.language.reader.parse_short_text, draft.moves))
    if played < (draft.plies_before_fault if draft.fault else len(draft.moves)):
        detail = why_not(record.board, draft.moves[played], draft.language)
        raise draft.bad(detail, draft.offset_of(played), IllegalMove.code)
    if draft.fault:
        raise BadGame(draft.fault)
    return record


def _settle_doubts(draft: Draft, start: Board) -> None:
    """Moves that a comment took in are surely its own only if the game has no place for them."""
    read_move = draft.language.reader.parse_short_text
    for ply, moves, offset in draft.doubts:
        other_reading = [*draft.moves[:ply], *moves, *draft.moves[ply:]]
        if Record(start).extend(map(read_move, other_reading)) == len(other_reading):
            detail = (
                f"This comment has braces inside, so {quoted(moves[0])} may be part of it or a "
                "move of the game. Leave one pair of braces."
            )
            raise draft.bad(detail, offset)


def _warnings(draft: Draft) -> tuple[PgnWarning, ...]:
    return tuple(sorted(draft.warnings, key=attrgetter("line"))) if draft.warnings else ()
