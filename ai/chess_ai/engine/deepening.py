"""Iterative deepening: drives the compiled search, depth by depth, within limits."""

import mmap
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from chess_ai.engine import perfect_play, scores, tablebase, timing
from chess_ai.engine.prover import Prover
from chess_ai.engine.search import Search
from chess_ai.engine.settings import Settings
from chess_ai.engine.stop import Stop, flag_of
from chess_ai.engine.table import Table
from chess_ai.engine.tablebase_file import shipped_tables
from chess_ai.engine.variations import SearchResult, Variation
from chess_ai.engine.weights import shipped_network
from chess_ai.values import LIMITS
from chess_rules import DrawRules, Game
from chess_rules.inner import Board, bits, movegen, record_of

MAX_DEPTH = LIMITS.depth
UNLIMITED = 1 << 62
SHORT_MATE = 3  # at full strength, a mate in so many moves is never missed
PROOF_NODES = 5_000_000

_TREND_DEPTHS = 4
_PLIES_TO_CONFIRM_MATE = 12


@dataclass(frozen=True, slots=True)
class Limits:
    """`nodes` does not cut the first depth short. No depth is begun long after `target_ms`.

    A mate in `mate` moves or fewer ends the search. Mates in up to `proof_moves` are first sought
    exhaustively, within `proof_nodes`, which do not count among the `nodes`.

    A depth that is cut short may have found a better move, but only a bound for its score. It is
    used for a single line, unless `whole_depths` says that the score matters more.
    """

    depth: int = MAX_DEPTH
    nodes: int = UNLIMITED
    time_ms: float = UNLIMITED
    target_ms: float = UNLIMITED
    mate: int = 0
    first_depth_nodes: int = UNLIMITED
    proof_moves: int = 0
    proof_nodes: int = PROOF_NODES
    whole_depths: bool = False
    knows_endings: bool = True


class Engine:
    """One thread may use it at a time."""

    def __init__(self, table_memory: mmap.mmap, settings: Settings | None = None) -> None:
        self.search = Search(shipped_network(), Table(table_memory), settings or Settings())
        self.prover = Prover(self.search.position)
        shipped_tables()  # now, since the search itself could not report a damaged file

    def set_stop(self, stop: Stop) -> None:
        """Lets `stop`, and no earlier one, end the searches to come."""
        self.search.stop_flag = flag_of(stop)

    def clear(self, nodes: int = UNLIMITED) -> None:
        """Makes the next search, of about that many nodes, independent of all before it."""
        self.search.table.clear(4 * min(nodes, UNLIMITED // 4) + 1024)
        self.search.history.clear()

    def elapsed_ms(self, started: float) -> float:
        """The tuner counts nodes in place of this, so that its games repeat."""
        return (time.monotonic() - started) * 1000

    def think(
        self,
        game: Game,
        limits: Limits,
        *,
        lines: int = 1,
        candidates: dict[int, int] | None = None,
        report: Callable[[SearchResult], None] | None = None,
        may_end: Callable[[], bool] = lambda: True,
    ) -> SearchResult:
        """Runs `deepen` to its end, and gives the last result."""
        for result in self.deepen(game, limits, lines, candidates, may_end):
            if report:
                report(result)
        return result

    def deepen(
        self,
        game: Game,
        limits: Limits,
        lines: int = 1,
        candidates: dict[int, int] | None = None,
        may_end: Callable[[], bool] = lambda: True,
    ) -> Iterator[SearchResult]:
        """Searches a position that has a legal move, and gives its one result after each depth.

        That always has a variation, and its variations are of one depth, best first.

        `candidates` narrows the choice of moves, and gives each a bonus in centipawns. Past its
        target time, the search goes on for as long as `may_end` says no.
        """
        started, search, record = time.monotonic(), self.search, record_of(game)
        candidates = candidates or dict.fromkeys(movegen.legal_moves(record.board), 0)
        search.position.set_root(record.board, record.keys, game.draw_rules is not DrawRules.OFF)
        search.position.knows_endings = limits.knows_endings
        search.table.new_search()
        search.begin(limits.first_depth_nodes, limits.time_ms)
        if limits.knows_endings and tablebase.covers(record.board):
            candidates = perfect_play.with_bonuses(record.board, candidates)
        proved = self._prove(game, list(candidates), limits, lines)
        result = SearchResult(proved, truncated=self.prover.out_of_time)
        if len(proved) == min(lines, len(candidates)):
            result.nodes = self.prover.nodes
            result.time_ms = self.elapsed_ms(started)
            yield result
            return
        keys = {variation.moves[0] for variation in proved}
        candidates = {move: bonus for move, bonus in candidates.items() if move not in keys}

        # A mate in one is played whatever the bonuses, and even with no time to search.
        mate = mating_move(record.board, list(candidates))
        if mate and lines == 1:
            candidates = {mate: 0}
        score = scores.MATE - 1 if mate else search.position.evaluate(0)
        searched = [Variation([mate or next(iter(candidates))], score, 0)]

        uses_part_of_a_depth = lines == 1 and not limits.whole_depths
        stability, best_scores = 0, []
        for depth in range(1, limits.depth + 1):
            earlier, nodes_before = searched, search.nodes
            deeper = self._search_depth(depth, candidates, lines - len(proved), earlier)
            if deeper and (not search.stopped or uses_part_of_a_depth or depth == 1):
                searched = deeper
            result.variations, result.nodes = _joined(proved, searched), search.nodes
            # A small search can end before it first looks at the flag.
            is_cut_short = search.out_of_time or bool(search.stop_flag[0])
            result.truncated |= is_cut_short
            result.time_ms = self.elapsed_ms(started)
            yield result
            stability = stability + 1 if searched[0].moves[0] == earlier[0].moves[0] else 0
            node_share = search.best_move_nodes / max(search.nodes - nodes_before, 1)
            best_scores.append(searched[0].score)
            fall_cp = best_scores[-_TREND_DEPTHS:][0] - best_scores[-1]
            scale = timing.target_scale(stability, node_share, fall_cp, search.settings)
            if (
                search.stopped
                or is_cut_short
                or 0 < (result.variations[0].mate or 0) <= limits.mate
                or all(_is_confirmed_mate(variation) for variation in searched)
                or (result.time_ms > limits.target_ms * scale and may_end())
            ):
                break
            search.node_limit = limits.nodes

    def _prove(self, game: Game, moves: list[int], limits: Limits, lines: int) -> list[Variation]:
        """Those of the best `lines` variations that the tables have, or that are short mates."""
        # Half of the time is kept for the search, in case nothing is proved.
        self.prover.begin(limits.proof_nodes, limits.time_ms / 2, self.search.stop_flag)
        if limits.knows_endings and (exact := perfect_play.exact_lines(game, moves, lines)):
            depth = min(max(each.depth for each in exact), limits.depth)
            return [replace(each, depth=depth) for each in exact]
        proofs = self.prover.prove(moves, limits.proof_moves, lines) if limits.proof_moves else []
        depth = min(max((plies for plies, _ in proofs), default=0), limits.depth)
        variations = []
        for plies, line in proofs:
            score = scores.MATE - plies if plies % 2 else plies - scores.MATE
            variations.append(Variation(line, score, depth))
        return sorted(variations, key=lambda variation: -variation.score)[:lines]

    def _search_depth(
        self, depth: int, candidates: dict[int, int], lines: int, earlier: list[Variation]
    ) -> list[Variation]:
        """The best `lines` variations at `depth`, or fewer if it is stopped."""
        remaining = dict(candidates)
        found: list[Variation] = []
        while remaining and len(found) < lines and not self.search.stopped:
            self.search.set_root_moves(remaining)
            guess = next((each for each in earlier if each.moves[0] in remaining), None)
            if variation := self._aspiration_search(depth, guess, remaining):
                found.append(variation)
                del remaining[variation.moves[0]]
        return sorted(found, key=lambda variation: -variation.score)

    def _aspiration_search(
        self, depth: int, guess: Variation | None, bonuses: dict[int, int]
    ) -> Variation | None:
        """Searches a narrow window around the last score, and widens it while the score is out."""
        search, found = self.search, None
        first_move = guess.moves[0] if guess else bits.NO_MOVE
        alpha, beta, margin = -scores.INFINITE, scores.INFINITE, search.settings.aspiration_cp
        if guess and depth >= search.settings.aspiration_depth and not scores.is_mate(guess.score):
            margin += abs(guess.score) // 16
            expected = guess.score + bonuses[first_move]
            alpha, beta = expected - margin, expected + margin
        fail_highs = 0
        while True:
            # A move that keeps exceeding the window is confirmed more cheaply.
            score = search.run(max(depth - fail_highs, 1), alpha, beta, first_move)
            if moves := search.pv():
                first_move = moves[0]
                found = Variation(moves, _own_score(search.root_score, bonuses[first_move]), depth)
            if search.stopped or alpha < score < beta:
                return found
            margin += max(margin * search.settings.widening_percent // 100, 1)
            if score <= alpha:
                alpha, beta = max(score - margin, -scores.INFINITE), (alpha + beta + 1) // 2
                fail_highs = 0
            else:
                beta = min(score + margin, scores.INFINITE)
                fail_highs = 0 if scores.is_mate(score) else min(fail_highs + 1, 3)


def mating_move(board: Board, moves: Sequence[int]) -> int:
    """One of `moves` that mates at once, or NO_MOVE."""
    board = board.copy()
    for move in moves:
        board.make(move)
        if board.checkers and not movegen.count_moves(board):
            return move
        board.unmake(move)
    return bits.NO_MOVE


def _own_score(score: int, bonus_cp: int) -> int:
    """Without its bonus. That and the correction history can carry a score past the limit."""
    if scores.is_mate(score):
        return score
    return scores.clamp(score - bonus_cp, -scores.MAX_EVALUATION, scores.MAX_EVALUATION)


def _joined(proved: list[Variation], searched: list[Variation]) -> list[Variation]:
    """A proof holds at any depth, so it takes the search's, unless that has not finished one."""
    if not (depth := searched[0].depth):
        return proved or searched
    return [*(replace(each, depth=depth) for each in proved), *searched]


def _is_confirmed_mate(variation: Variation) -> bool:
    """Whether it is a mate that a deeper search is not going to shorten."""
    plies = scores.MATE - abs(variation.score)
    return plies == 1 or variation.depth >= plies + _PLIES_TO_CONFIRM_MATE
