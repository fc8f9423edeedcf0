"""`chess-service review`: writes a PGN file's games back, annotated."""

import math
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile

from tqdm import tqdm

from chess_ai import GameReview, annotate, review_game_in_steps
from chess_rules import LIMITS, Game, InvalidRequest, PgnGame, read_pgn, write_pgn

_NOT_IN_A_TAG_NAME = re.compile(r"\W", re.ASCII)


def review_file(name: str, language: str | None = None) -> bool:
    """Whether every game could be reviewed. The name `-` stands for standard input."""
    is_whole, separator = True, ""
    for number, entry in enumerate(_entries(name, language), 1):
        title = f"game {number}"
        for warning in entry.warnings:
            _report(f"{name}:{warning.line}: {title}: {warning.detail}")
        if entry.error:
            _report(f"{name}:{entry.error.line}: {title} is left out: {entry.error.detail}")
        if not entry.game:
            is_whole = False
            continue
        tags = _writable(entry.tags)
        for tag in (tag for tag, value in entry.tags.items() if tags.get(tag) != value):
            _report(f"{name}: {title}: The tag {tag} cannot be written as it stands in the file.")
        write = partial(write_pgn, entry.game, tags, comment=entry.comment)
        try:
            pgn = write(tree=annotate(_review(entry.game, title).plies, entry.tree))
        except InvalidRequest as error:
            _report(f"{name}: {title} is copied without a review: {error.detail}")
            pgn, is_whole = write(tree=entry.tree), False
        # As bytes, so that a player's name survives whatever the locale is.
        sys.stdout.buffer.write((separator + pgn).encode())
        sys.stdout.buffer.flush()
        separator = "\n"
    return is_whole


def _entries(name: str, language: str | None) -> Iterator[PgnGame]:
    """A game is read as English unless only `language` makes it legal, as on the play page."""
    if Game(language=language).language == "en":
        yield from read_pgn(sys.stdin.buffer if name == "-" else Path(name), annotations=True)
        return
    with NamedTemporaryFile() as copy:  # since a pipe cannot be read twice
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
            shutil.copyfileobj(source, copy)
        copy.flush()
        readings = [
            read_pgn(Path(copy.name), annotations=True, language=each) for each in ("en", language)
        ]
        for english, local in zip(*readings, strict=False):
            entry = min(english, local, key=_damage)
            yield replace(entry, game=entry.game and entry.game.in_language(language))


def _damage(entry: PgnGame) -> tuple[float, int]:
    """Of two errors, the later is the likelier to be the real one."""
    return -entry.error.line if entry.error else -math.inf, len(entry.warnings)


def _writable(tags: dict[str, str]) -> dict[str, str]:
    """A file may have odder, longer and more tags than can be written, and that costs no game."""
    return {
        _NOT_IN_A_TAG_NAME.sub("_", name)[: LIMITS.tag_length]: value[: LIMITS.tag_length]
        for name, value in islice(tags.items(), LIMITS.tags)
    }


def _review(game: Game, title: str) -> GameReview:
    steps = review_game_in_steps(game)
    with tqdm(desc=title, total=len(game.history), unit="ply", disable=None) as bar:
        while not isinstance(step := next(steps), GameReview):
            bar.update(step.done - bar.n)
        bar.set_postfix(white=step.white.accuracy, black=step.black.accuracy)
    return step


def _report(text: str) -> None:
    print(f"chess-service: {text}", file=sys.stderr)
