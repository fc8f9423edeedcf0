"""Finds the best lines of a position."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from chess_ai.arguments import read_at_least, read_time_ms, without_ending
from chess_ai.engine.deepening import PROOF_NODES, SHORT_MATE, UNLIMITED, Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop, read_stop
from chess_ai.engine.variations import SearchResult, line_of
from chess_ai.values import LIMITS, Line
from chess_rules import Game
from chess_rules.inner import (
    MoveInput,
    bits,
    illegal_entry,
    language_of,
    read_integer,
    read_list,
    record_of,
)


class _Analysis(NamedTuple):
    """The arguments, once they are checked."""

    game: Game
    lines: int
    candidates: dict[int, int]
    limits: Limits
    stop: Stop

    def run(self) -> list[Line]:
        with borrowed_engine(stop=self.stop) as engine:
            return self._lines_of(
                engine.think(self.game, self.limits, lines=self.lines, candidates=self.candidates)
            )

    def steps(self) -> Generator[list[Line], None, None]:
        with borrowed_engine(stop=self.stop) as engine:
            results = engine.deepen(self.game, self.limits, self.lines, self.candidates)
            yield from map(self._lines_of, results)

    def _lines_of(self, result: SearchResult) -> list[Line]:
        return [line_of(self.game, variation, result) for variation in result.variations]


def analyse(
    game: Game,
    *,
    lines: int = 1,
    candidates: Sequence[MoveInput] | str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    max_time_ms: int = LIMITS.default_time_ms,
    stop: Stop | None = None,
) -> list[Line]:
    """The best `lines` at full strength, among the `candidates` if there are any.

    The search ends at `depth` (1 to 64), `nodes`, `max_time_ms` or a requested `stop`, and the
    lines are those of the last depth that it finished. The game's `ending` is ignored.

    >>> [line.move.san for line in analyse(Game(), lines=2, candidates="g4 Nf3", depth=6)]
    ['Nf3', 'g4']
    """
    return _read(game, lines, candidates, depth, nodes, max_time_ms, stop).run()


def analyse_in_steps(
    game: Game,
    *,
    lines: int = 1,
    candidates: Sequence[MoveInput] | str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    max_time_ms: int = LIMITS.default_time_ms,
    stop: Stop | None = None,
) -> Generator[list[Line], None, None]:
    """The lines of each depth of one search. The last step is always what `analyse` gives.

    So a search that is cut short repeats its last depth, with the final `nodes` and `truncated`.
    It searches only while a step is being asked for, but `max_time_ms` also runs in between.

    >>> [best.search.depth for best, *_ in analyse_in_steps(Game(), depth=3)]
    [1, 2, 3]
    """
    return _read(game, lines, candidates, depth, nodes, max_time_ms, stop).steps()


def _read(
    game: Game,
    lines: int,
    candidates: object,
    depth: int | None,
    nodes: int | None,
    max_time_ms: int,
    stop: Stop | None,
) -> _Analysis:
    lines = min(read_at_least(lines, 1, "lines"), bits.MAX_MOVES)
    nodes = UNLIMITED if nodes is None else read_at_least(nodes, 1, "nodes")
    limits = Limits(
        depth=LIMITS.depth if depth is None else read_integer(depth, 1, LIMITS.depth, "depth"),
        nodes=nodes,
        first_depth_nodes=nodes,
        time_ms=read_time_ms(max_time_ms),
        proof_moves=SHORT_MATE,
        proof_nodes=min(nodes, PROOF_NODES),
        whole_depths=True,
    )
    game = without_ending(game)
    moves = _read_candidates(game, candidates)
    return _Analysis(game, lines, dict.fromkeys(moves, 0), limits, read_stop(stop))


def _read_candidates(game: Game, candidates: object) -> list[int]:
    """In one order however they were given, so that the same set gives the same search."""
    board, language, moves = record_of(game).board, language_of(game), []
    entries = read_list(candidates, "candidates", language)
    for index, entry in enumerate(entries):
        pattern = language.reader.parse(entry)
        if not pattern or (move := pattern.find(board)) == bits.NO_MOVE:
            raise illegal_entry(board, entries, index, "candidates", "", language)
        moves.append(move)
    return sorted(moves)
