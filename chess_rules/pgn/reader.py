"""Runs the stages of reading, and gives each bad game an error of its own."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from chess_rules.errors import InvalidPgn
from chess_rules.languages import Language, read_language
from chess_rules.pgn.drafts import BadGame, Draft, make_drafts
from chess_rules.pgn.games import make_game
from chess_rules.pgn.text import Source, Window
from chess_rules.pgn.trees import make_tree
from chess_rules.pgn.values import PgnGame


def read_pgn(
    source: Source,
    *,
    annotations: bool = False,
    language: str | None = None,
    encoding: str | None = None,
    checkpoint: Callable[[], object] | None = None,
) -> Iterator[PgnGame]:
    """Each game of a PGN file: its bytes, its text, its `pathlib.Path`, or the open file.

    Only one game is held at a time. With `annotations`, each has its `tree` of comments and
    variations too. Each game has `language`, and its moves may have those letters or English ones.
    Bytes need an `encoding` unless they are in UTF-8, UTF-16 or Windows-1252.

    Iterating raises `InvalidPgn` if there is no game. `checkpoint` is called every few
    milliseconds, even within one game, and may raise an exception to end the reading.

    >>> (entry,) = read_pgn("1. e4 {best by test} e5 *", annotations=True)
    >>> entry.game.history, entry.tree[0].comment
    (('e2e4', 'e7e5'), 'best by test')
    """
    spoken, checkpoint = read_language(language), checkpoint or _go_on
    for draft in _drafts(source, encoding, spoken, checkpoint):
        if draft.is_game:
            yield _entry(draft, spoken, checkpoint, annotations)


def read_all(
    source: Source, language: str | None, encoding: str | None
) -> Iterator[tuple[str, PgnGame | None]]:
    """For a caller who writes the file back: the text of each game and of each note between them.

    A game comes with its entry, in whose tree the rest of a variation that was cut is a comment.
    """
    spoken = read_language(language)
    for draft in _drafts(source, encoding, spoken, _go_on):
        entry = _entry(draft, spoken, _go_on, True, keeps_all=True) if draft.is_game else None
        yield draft.text[draft.start : draft.end], entry


def _drafts(
    source: Source, encoding: str | None, language: Language, checkpoint: Callable[[], object]
) -> Iterator[Draft]:
    window, has_game = Window(source, encoding, checkpoint), False
    for draft in make_drafts(window, language.reader.letters, checkpoint):
        has_game = has_game or draft.is_game
        yield draft
    if not has_game:
        advice = 'PGN looks like "1. e4 e5 2. Nf3 *".'
        if isinstance(source, str) and source[-4:].lower() == ".pgn":
            advice = "To read a file, give its name as a `pathlib.Path`."
        raise InvalidPgn(f"There is no game in this text. {advice}")


def _entry(
    draft: Draft,
    language: Language,
    checkpoint: Callable[[], object],
    annotations: bool,
    keeps_all: bool = False,
) -> PgnGame:
    try:
        game, letters = make_game(draft, language)
        tree = make_tree(draft, game, letters, checkpoint, keeps_all) if annotations else None
        error = None
    except BadGame as bad:
        game, tree, error = None, None, bad.error
    warnings = tuple(sorted(draft.warnings, key=attrgetter("line"))) if draft.warnings else ()
    return PgnGame(draft.tags, game, error, warnings, tree, None if tree is None else tree.comment)


def _go_on() -> None:
    pass
