"""Writes a game in the PGN standard's export format."""

import re
from collections.abc import Mapping
from typing import Any

from chess_rules.arguments import is_absent
from chess_rules.errors import HistoryMismatch, InvalidRequest, quoted
from chess_rules.game import Game, language_of, require_game
from chess_rules.laws.history import read_start
from chess_rules.notation.fen import STARTING_FEN
from chess_rules.pgn.comments import CONTROL_CHARACTERS
from chess_rules.pgn.headers import TIME_FORFEIT
from chess_rules.pgn.movetext import Movetext, Tree
from chess_rules.values import LIMITS, Ending, Termination, Variant

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_FROM_THE_GAME = {"result", "setup", "fen", "variant"}
_TAG_NAME = re.compile(rf"[A-Za-z0-9_]{{1,{LIMITS.tag_length}}}")


def write_pgn(
    game: Game,
    tags: Mapping[str, str] | None = None,
    *,
    tree: Tree | None = None,
    comment: str | None = None,
    ending: Ending | Mapping[str, Any] | None = None,
) -> str:
    """`Result`, `SetUp`, `FEN` and `Variant` come from the game, whatever `tags` says.

    A `tree` starts at the game's `start_fen`. It annotates the game's history, or supplies the
    moves if there is none. `comment` stands before the first move, and `ending` applies after the
    last, in place of the game's own.

    >>> write_pgn(Game(moves="f3 e5 g4 Qh4"), {"Event": "Lesson"}).splitlines()[-2]
    '1. f3 e5 2. g4 Qh4# 0-1'
    >>> write_pgn(Game(), tree=[{"san": "f3", "nags": [2]}], comment="Do not").splitlines()[-2]
    '{Do not} 1. f3 $2 *'
    """
    require_game(game)
    given = _checked({} if tags is None else tags)
    if not isinstance(comment, str | None):
        raise InvalidRequest(f"`comment` must be text, not {quoted(comment)}.", field="comment")
    movetext = Movetext(language_of(game))
    start = read_start(game.start_fen, game.variant is Variant.CHESS960)
    movetext.add_comment(comment)
    if is_absent(tree):
        movetext.add_history(game.history_san, start)
        history = game.history
    else:
        movetext.add_line(tree, start)
        history = tuple(movetext.main_line)
    if history != game.history or not is_absent(ending):
        game = _completed(game, history, ending or game.ending)
    movetext.add_word(game.status.result)
    return "\n".join([*_tag_lines(game, given), "", *movetext.lines(), "", ""])


def _completed(
    game: Game, history: tuple[str, ...], ending: Ending | Mapping[str, Any] | None
) -> Game:
    if game.history and game.history != history:
        pairs = zip((*game.history, ""), (*history, ""), strict=False)
        index = next(index for index, (played, noted) in enumerate(pairs) if played != noted)
        detail = (
            f"The main line leaves the game's history at `tree[{index}]`. To write other moves, "
            "give a game without a history, such as `game.at(0)`."
        )
        raise HistoryMismatch(detail, field="tree", index=index)
    if len(history) > LIMITS.plies:
        raise InvalidRequest(f"A game may have at most {LIMITS.plies} plies.", field="tree")
    return Game(
        start_fen=game.start_fen,
        history=history,
        variant=game.variant,
        draw_rules=game.draw_rules,
        ending=ending,
    )


def _tag_lines(game: Game, given: dict[str, str]) -> list[str]:
    roster = {name: given.pop(name, unknown) for name, unknown in _ROSTER.items()}
    roster["Result"] = game.status.result
    if game.variant is Variant.CHESS960:
        given["Variant"] = "Chess960"
    if game.variant is Variant.CHESS960 or game.start_fen != STARTING_FEN:
        given |= {"SetUp": "1", "FEN": game.start_fen}
    if game.status.termination is Termination.TIMEOUT:
        given.setdefault("Termination", TIME_FORFEIT)
    return [_format_tag(*pair) for pair in (*roster.items(), *sorted(given.items()))]


def _checked(tags: object) -> dict[str, str]:
    if not isinstance(tags, Mapping) or len(tags) > LIMITS.tags:
        raise InvalidRequest(f"`tags` must map at most {LIMITS.tags} names to text.", field="tags")
    for name, value in tags.items():
        if not isinstance(name, str) or not _TAG_NAME.fullmatch(name):
            detail = (
                f"A tag's name is made of letters, digits and underscores, unlike {quoted(name)}."
            )
            raise InvalidRequest(detail, field="tags")
        if not isinstance(value, str) or len(value) > LIMITS.tag_length:
            detail = f"The tag {name} must be text of at most {LIMITS.tag_length} characters."
            raise InvalidRequest(detail, field="tags")
    return {name: value for name, value in tags.items() if name.lower() not in _FROM_THE_GAME}


def _format_tag(name: str, value: str) -> str:
    escaped = CONTROL_CHARACTERS.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
