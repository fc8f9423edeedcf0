"""`chess-service review`: writes a PGN file back, with the coach's review in each game."""

import sys
from pathlib import Path

from tqdm import tqdm

from chess_ai import GameReview, review_game_in_steps
from chess_rules import DrawRules, InvalidPgn, InvalidRequest, PgnGame, PgnWarningCode
from chess_rules.inner import read_all


def review_file(name: str, language: str | None, encoding: str | None) -> bool:
    """Whether every game could be reviewed. The name `-` stands for standard input."""
    is_whole, number, notes = True, 0, ""
    for text, entry in read_all(
        sys.stdin.buffer if name == "-" else Path(name), language, encoding
    ):
        if not entry:
            notes += text
            continue
        number += 1
        title = f"game {number}"
        for warning in entry.warnings:
            _report(f"{name}:{warning.line}: {title}: {warning.detail}")
        try:
            pgn = _review(entry, title)
        except (InvalidPgn, InvalidRequest) as error:
            place = f"{name}:{entry.error.line}" if entry.error else name
            _report(f"{place}: {title} is copied without a review: {error.detail}")
            pgn, is_whole = f"{text.strip()}\n\n", False
        _write(_as_comment(notes) + pgn)
        notes = ""
    _write(_as_comment(notes))
    return is_whole


def _review(entry: PgnGame, title: str) -> str:
    if not (game := entry.game):
        raise InvalidPgn(entry.error.detail if entry.error else "")
    codes = {warning.code for warning in entry.warnings}
    is_overruled = PgnWarningCode.RESULT_CONFLICT in codes and game.draw_rules is not DrawRules.OFF
    if is_overruled or PgnWarningCode.UNUSUAL_RESULT in codes:
        raise InvalidPgn("Its result would be lost.")
    steps = review_game_in_steps(game, entry.tags, tree=entry.tree)
    with tqdm(desc=title, total=len(game.history), unit="ply", disable=None) as bar:
        while not isinstance(step := next(steps), GameReview):
            bar.update(step.done - bar.n)
        bar.set_postfix(white=step.white.accuracy, black=step.black.accuracy)
    return step.pgn


def _as_comment(notes: str) -> str:
    """What stands between games, such as a title, in the form that other programs pass over."""
    lines = filter(None, (line.strip(" \t\ufeff\x1a") for line in notes.split("\n")))
    return "".join(f"{line}\n" if line[0] in ";%" else f"; {line}\n" for line in lines)


def _write(text: str) -> None:
    # As bytes, so that a player's name survives whatever the locale is.
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def _report(text: str) -> None:
    print(f"chess-service: {text}", file=sys.stderr)
