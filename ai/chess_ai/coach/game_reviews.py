"""Reviews a whole game, from its last move back to its first.

Going backwards, each position's score is known before the move that led to it is judged. So only
the other moves need a search, and the engine's table already holds what was to come.
"""

from collections import Counter, deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import fields

from chess_ai.coach import scale
from chess_ai.coach.annotations import annotate
from chess_ai.coach.phases import phases_of
from chess_ai.coach.puzzles import PuzzleFinder
from chess_ai.coach.reviews import Comparison, confirmed, judge
from chess_ai.coach.searcher import PV, Searcher
from chess_ai.coach.values import GameReview, Phase, PlyReview, Progress, SideReview, Verdict
from chess_ai.engine.deepening import UNLIMITED, Engine
from chess_ai.engine.memory import allocate
from chess_ai.engine.stop import Stop, read_stop
from chess_ai.values import LIMITS
from chess_rules import Game, InvalidRequest, Tree, write_pgn
from chess_rules.inner import Nodes, annotated_game, bits, language_of, record_of, require_playable

_TABLE_MIB = 2
# A fault in the opening shows at once, but one in an ending may not for twenty moves.
_NODES = {Phase.OPENING: 10_000, Phase.MIDDLEGAME: 20_000, Phase.ENDGAME: 50_000}
_DECIDED_CP = 700  # beyond this, an ending is not worth its longer search
# A move that seems to lose this many points is not blamed before a longer search of the others.
_SUSPECT_LOSS, _SECOND_SEARCH_NODES = 3, 90_000
_BEST_LINE_PLIES = 8


def review_game(
    game: Game,
    tags: Mapping[str, str] | None = None,
    *,
    tree: Nodes | None = None,
    comment: str | None = None,
    puzzles: bool = False,
    stop: Stop | None = None,
) -> GameReview:
    """Judges every move of a game of up to 600 plies.

    `tags`, `tree` and `comment` are as for `write_pgn`, and its `pgn` keeps all that they hold.
    With `puzzles`, it also finds those, which changes nothing else in it.
    The same game gives the same review on any machine. A requested `stop` cuts the searches
    short, and the verdicts may then be wrong.

    >>> found = review_game(Game(moves="f3 e5 g4 Qh4"))
    >>> print(found.plies[2].verdict, found.plies[2].mate, found.black.blunders)
    blunder -1 0
    """
    steps = review_game_in_steps(game, tags, tree=tree, comment=comment, puzzles=puzzles, stop=stop)
    (found,) = deque(steps, maxlen=1)
    assert isinstance(found, GameReview)
    return found


def review_game_in_steps(
    game: Game,
    tags: Mapping[str, str] | None = None,
    *,
    tree: Nodes | None = None,
    comment: str | None = None,
    puzzles: bool = False,
    stop: Stop | None = None,
) -> Generator[Progress | GameReview, None, None]:
    """Yields a `Progress` at once and after each ply, and then what `review_game` gives.

    Bad arguments raise from this call itself, and nothing is searched until it is iterated.
    """
    require_playable(game)
    game, own = annotated_game(game, tree, comment)
    if (count := record_of(game).length) > LIMITS.review_plies:
        detail = f"A review takes a game of at most {LIMITS.review_plies} plies, not {count}."
        raise InvalidRequest(detail, field="tree" if tree else "history")
    write_pgn(game, tags)  # so that bad tags are refused before the work, and not after it
    if not isinstance(puzzles, bool):
        raise InvalidRequest("`puzzles` must be true or false.", field="puzzles")
    return _steps(game, dict(tags or {}), own, puzzles, read_stop(stop))


def accuracy_of(plies: Sequence[PlyReview]) -> float | None:
    """The accuracy of those moves together, as for a side's. None if there are none."""
    return round(scale.side_accuracy([ply.accuracy for ply in plies]), 1) if plies else None


def _steps(
    game: Game, tags: dict[str, str], tree: Tree, with_puzzles: bool, stop: Stop
) -> Generator[Progress | GameReview, None, None]:
    total = record_of(game).length
    plies: deque[PlyReview] = deque()
    yield Progress(0, total)
    # With a searcher of its own, so that what it leaves in the table changes no verdict.
    finder = PuzzleFinder(_new_searcher(stop), game) if with_puzzles else None
    for ply, answer in _backwards(game, stop):
        plies.appendleft(ply)
        if finder and ply.verdict in (Verdict.MISTAKE, Verdict.BLUNDER):
            finder.consider(answer)
        yield Progress(len(plies), total)
    whites = int(record_of(game).start.turn != bits.WHITE)
    ordered = tuple(plies)
    white, black = _side(ordered[whites::2]), _side(ordered[1 - whites :: 2])
    pgn = write_pgn(game, tags, tree=annotate(ordered, tree))
    yield GameReview(ordered, white, black, game.opening, pgn, finder.puzzles if finder else None)


def _new_searcher(stop: Stop) -> Searcher:
    """An engine of its own, and a small one: a review may wait between its steps, beside others."""
    engine = Engine(allocate(_TABLE_MIB))
    engine.set_stop(stop)
    return Searcher(engine, deadline_ms=UNLIMITED)


def _backwards(game: Game, stop: Stop) -> Iterator[tuple[PlyReview, Comparison]]:
    """Each ply's review, with the lines from the position after it."""
    moves, phases = record_of(game).moves, phases_of(game)
    if not moves:
        return
    searcher = _new_searcher(stop)
    answer = Comparison(searcher.evaluate(game.undo(0), _SECOND_SEARCH_NODES), None)
    for back, move in enumerate(reversed(moves), 1):
        played = answer.best.preceded_by(game.undo(back), move)
        comparison = _compare(searcher, played, phases[-back])
        judged = judge(searcher, comparison, language_of(game))
        ply = PlyReview(
            *(getattr(judged, each.name) for each in fields(judged)),
            best_line=tuple(each.san for each in comparison.best.moves(_BEST_LINE_PLIES)),
            accuracy=round(scale.move_accuracy(comparison.loss), 1),
            phase=phases[-back],
        )
        yield ply, answer
        answer = comparison


def _compare(searcher: Searcher, played: PV, phase: Phase) -> Comparison:
    first_nodes = _NODES[phase]
    if abs(played.score) > _DECIDED_CP:
        first_nodes = min(first_nodes, _NODES[Phase.MIDDLEGAME])
    for nodes in (first_nodes, _SECOND_SEARCH_NODES):
        comparison = Comparison(played, searcher.best_alternative(played.game, played.first, nodes))
        if comparison.loss < _SUSPECT_LOSS:
            break
    return confirmed(searcher, comparison)


def _side(plies: Sequence[PlyReview]) -> SideReview:
    counts = Counter(ply.verdict for ply in plies)
    return SideReview(
        accuracy_of(plies),
        counts[Verdict.INACCURACY],
        counts[Verdict.MISTAKE],
        counts[Verdict.BLUNDER],
    )
