"""`chess-service review`: writes a PGN file back, with the coach's review in each game."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack
from difflib import get_close_matches
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from chess_ai import GameReview, review_game_in_steps
from chess_rules import Colour, DrawRules, InvalidPgn, InvalidRequest, PgnGame, PgnWarningCode
from chess_rules.inner import quoted, read_all, read_language
from chess_service.cli.patterns import Patterns
from chess_service.cli.puzzles import puzzle_pgn


def review_file(
    name: str, language: str | None, encoding: str | None, player: str | None, puzzles: str | None
) -> bool:
    """Whether every game could be reviewed, and any `player` was in one. `-` is standard input."""
    patterns, names = Patterns(player or "", read_language(language)), set[str]()
    is_whole = True
    with ExitStack() as files:
        source = sys.stdin.buffer if name == "-" else files.enter_context(Path(name).open("rb"))
        out = None if puzzles is None else files.enter_context(_open_beside(source, Path(puzzles)))
        for entry, review in _reviews(source, name, language, encoding, with_puzzles=bool(out)):
            if not (review and entry.game):
                is_whole = False
                continue
            players = {colour: entry.tags.get(colour.title(), "") for colour in Colour}
            names.update(players.values())
            sides = [each for each in Colour if player is None or _is_same(players[each], player)]
            for colour in sides:
                patterns.add(entry.game, review, colour)
            for puzzle in review.puzzles or ():
                if out and entry.game.at(puzzle.ply).status.turn in sides:
                    out.write(puzzle_pgn(puzzle, entry.game, entry.tags).encode())
                    out.flush()
    if player is None:
        return is_whole
    if patterns:
        print(f"\n{patterns.text()}", file=sys.stderr)
    else:
        advice = "".join(f" Did you mean {quoted(n)}?" for n in get_close_matches(player, names, 1))
        _report(f"{name}: {quoted(player)} made no move in any game that was reviewed.{advice}")
    return is_whole and bool(patterns)


def _open_beside(source: BinaryIO, path: Path) -> BinaryIO:
    """For writing, unless that would destroy the games or their review."""
    for file in (source, sys.stdout):
        if path.is_file() and os.path.samestat(path.stat(), os.fstat(file.fileno())):
            raise InvalidRequest(f"--puzzles needs a file of its own, and {path} is in use.")
    return path.open("wb")


def _is_same(name: str, other: str) -> bool:
    """Whatever the case, the spaces and the way of writing an accent."""
    first, second = (unicodedata.normalize("NFKC", each).casefold() for each in (name, other))
    return first.split() == second.split()


def _reviews(
    source: BinaryIO, name: str, language: str | None, encoding: str | None, with_puzzles: bool
) -> Iterator[tuple[PgnGame, GameReview | None]]:
    """Writes each game to standard output, and then gives it with any review."""
    number, notes = 0, ""
    for text, entry in read_all(source, language, encoding):
        if not entry:
            notes += text
            continue
        number += 1
        title = f"game {number}"
        for warning in entry.warnings:
            _report(f"{name}:{warning.line}: {title}: {warning.detail}")
        try:
            review = _review(entry, title, with_puzzles)
        except (InvalidPgn, InvalidRequest) as error:
            place = f"{name}:{entry.error.line}" if entry.error else name
            _report(f"{place}: {title} is copied without a review: {error.detail}")
            review = None
        _write(_as_comment(notes) + (review.pgn if review else f"{text.strip()}\n\n"))
        notes = ""
        yield entry, review
    _write(_as_comment(notes))


def _review(entry: PgnGame, title: str, with_puzzles: bool) -> GameReview:
    if not (game := entry.game):
        raise InvalidPgn(entry.error.detail if entry.error else "")
    codes = {warning.code for warning in entry.warnings}
    is_overruled = PgnWarningCode.RESULT_CONFLICT in codes and game.draw_rules is not DrawRules.OFF
    if is_overruled or PgnWarningCode.UNUSUAL_RESULT in codes:
        raise InvalidPgn("Its result would be lost.")
    steps = review_game_in_steps(game, entry.tags, tree=entry.tree, puzzles=with_puzzles)
    with tqdm(desc=title, total=len(game.history), unit="ply", disable=None) as bar:
        while not isinstance(step := next(steps), GameReview):
            bar.update(step.done - bar.n)
        bar.set_postfix(white=step.white.accuracy, black=step.black.accuracy)
    return step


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
