"""`chess-service review`: writes a PGN file's games back, annotated."""

import sys
from pathlib import Path

from tqdm import tqdm

from chess_ai import GameReview, annotate, review_game_in_steps
from chess_rules import ChessError, Game, InvalidRequest, PgnGame, read_pgn, write_pgn


def review_file(name: str) -> bool:
    """Whether every game could be reviewed. The name `-` stands for standard input."""
    is_whole, separator = True, ""
    source = sys.stdin.buffer if name == "-" else Path(name)
    for number, entry in enumerate(read_pgn(source, annotations=True), 1):
        title = f"game {number}"
        for warning in entry.warnings:
            _report(f"{name}:{warning.line}: {title}: {warning.detail}")
        if entry.error:
            _report(f"{name}:{entry.error.line}: {title} is left out: {entry.error.detail}")
        if not entry.game:
            is_whole = False
            continue
        try:
            pgn = write_pgn(entry.game, entry.tags, tree=entry.tree, comment=entry.comment)
        except ChessError as error:
            _report(f"{name}: {title} is left out: {error.detail}")
            is_whole = False
            continue
        try:
            pgn = _annotated(entry, entry.game, title)
        except InvalidRequest as error:
            _report(f"{name}: {title} is copied without a review: {error.detail}")
            is_whole = False
        # As bytes, so that a player's name survives whatever the locale is.
        sys.stdout.buffer.write((separator + pgn).encode())
        sys.stdout.buffer.flush()
        separator = "\n"
    return is_whole


def _annotated(entry: PgnGame, game: Game, title: str) -> str:
    steps = review_game_in_steps(game)
    with tqdm(desc=title, total=len(game.history), unit="ply", disable=None) as bar:
        while not isinstance(step := next(steps), GameReview):
            bar.update(step.done - bar.n)
        bar.set_postfix(white=step.white.accuracy, black=step.black.accuracy)
    tree = annotate(step.plies, entry.tree)
    return write_pgn(game, entry.tags, tree=tree, comment=entry.comment)


def _report(text: str) -> None:
    print(f"chess-service: {text}", file=sys.stderr)
