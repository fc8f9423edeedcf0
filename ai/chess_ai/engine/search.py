"""One fixed-depth principal variation search. It runs without the GIL."""

import math

import cython

from chess_ai.engine import exchange, heuristics, kernels, scores
from chess_ai.engine.heuristics import History
from chess_ai.engine.network import Network
from chess_ai.engine.picker import Picker
from chess_ai.engine.position import Position
from chess_ai.engine.settings import Settings
from chess_ai.engine.table import Table
from chess_rules.core import bits

_NODES_PER_CLOCK_READING = 1024 if cython.compiled else 8
_MAX_TRIED = 32  # failed moves remembered in each node, to be marked down

_LOGS = [round(64 * math.log(max(number, 1))) for number in range(64)]


class Search:
    """All the state of a search. After `stopped` is set, scores mean nothing."""

    def __init__(self, network: Network, table: Table, settings: Settings) -> None:
        if not cython.compiled:
            self._pv = [0] * ((scores.MAX_PLY + 1) * scores.MAX_PLY)  # the best from each ply
            self._pv_lengths = [0] * (scores.MAX_PLY + 1)
            self._evals = [0] * scores.MAX_PLY  # static, with the correction history added
            self._reductions = [0] * (scores.MAX_PLY + 1)  # of the move that led to each ply
            self._cutoffs = [0] * (scores.MAX_PLY + 2)  # among the children of one node
            self._was_pv = [False] * scores.MAX_PLY
            self._tried = [0] * (scores.MAX_PLY * _MAX_TRIED)
            self._root_moves = [0] * bits.MAX_MOVES
            self._root_bonuses = [0] * bits.MAX_MOVES
        self.table, self.settings = table, settings
        self.history = History(settings)
        self.position = Position(network)
        self._board = self.position.board
        self._picker = Picker(self.history)
        self.stop_flag = bytearray(1)  # any thread may set its byte
        self.begin(0, 0.0)

    def begin(self, node_limit: int, time_ms: float) -> None:
        self.nodes = self.best_move_nodes = self.root_score = 0
        self.node_limit = node_limit
        self.stopped = self.out_of_time = False
        self._deadline_ms = kernels.now_ms() + time_ms
        self._next_clock_reading = _NODES_PER_CLOCK_READING

    def set_root_moves(self, bonuses_cp: dict[int, int]) -> None:
        """The legal moves to choose among, each with a bonus that is added to its score."""
        self._root_count = 0
        for move, bonus_cp in bonuses_cp.items():
            self._root_moves[self._root_count] = move
            self._root_bonuses[self._root_count] = bonus_cp
            self._root_count += 1

    def run(self, depth: int, alpha: int, beta: int, first_move: int) -> int:
        """Searches the root. Whenever a move beats `alpha`, `pv` starts with it."""
        with cython.nogil:
            self._root_depth = depth
            self._pv_lengths[0] = self._cutoffs[1] = 0
            self._was_pv[0] = True
            self._evals[0] = scores.NO_SCORE
            self.history.note_position(self._board, 0)
            if not self._board.checkers:
                self._evals[0] = self._corrected(self.position.evaluate(0), 0)
            return self._search_moves(alpha, beta, depth, 0, False, first_move, bits.NO_MOVE, 0)

    def pv(self) -> list[int]:
        return [self._pv[index] for index in range(self._pv_lengths[0])]

    def _search(self, alpha: int, beta: int, depth: int, ply: int, cut_node: bool) -> int:
        if depth <= 0:
            return self._quiesce(alpha, beta, ply)
        score = self._enter_node(ply)
        if score != scores.NO_SCORE:
            return score
        is_pv = beta - alpha > 1

        # Mate distance pruning: no line from here can beat a shorter mate that is already known.
        alpha, beta = max(alpha, ply - scores.MATE), min(beta, scores.MATE - ply - 1)
        if alpha >= beta:
            return alpha

        # Transposition table cutoff: an earlier search of this position may decide it.
        key = self._board.key
        hash_move, hash_score, hash_depth, hash_bound = bits.NO_MOVE, scores.NO_SCORE, 0, 0
        raw = scores.NO_SCORE
        if self.table.probe(key, ply):
            hash_move, hash_score = self.table.move, self.table.score
            hash_depth, hash_bound = self.table.depth, self.table.bound
            raw = self.table.evaluation
            if not is_pv and hash_depth >= depth and _bound_decides(hash_bound, hash_score, beta):
                return hash_score
        self._was_pv[ply] = is_pv or hash_bound & scores.WAS_PV != 0

        # In check there is no evaluation, and so none of the pruning that relies on one.
        self._evals[ply] = scores.NO_SCORE
        self.history.killers[ply + 1] = bits.NO_MOVE
        self._cutoffs[ply + 1] = 0
        if not self._board.checkers:
            if raw == scores.NO_SCORE:
                raw = self.position.evaluate(ply)
                self.table.store(key, ply, bits.NO_MOVE, scores.NO_SCORE, raw, 0, 0)
            estimate = self._evals[ply] = self._corrected(raw, ply)
            depth += self._hindsight(depth, ply)
            if _bound_decides(hash_bound, hash_score, estimate):
                estimate = hash_score
            if not is_pv and not scores.is_mate(beta):
                score = self._prune_node(beta, depth, ply, cut_node, estimate)
                # ProbCut: a capture that wins by a margin at a lower depth should win at this one.
                probcut_beta = beta + self.settings.probcut_cp
                is_refuted = hash_bound & scores.EXACT != 0 and hash_score < probcut_beta
                is_deep = depth >= self.settings.probcut_depth
                if score == scores.NO_SCORE and is_deep and not is_refuted:
                    score = self._probcut(probcut_beta, depth, ply, cut_node, raw)
                if score != scores.NO_SCORE:
                    return score

        # Keys can collide, and an illegal move would corrupt the board.
        if hash_move != bits.NO_MOVE and not self._picker.is_legal(self._board, hash_move, ply):
            hash_move = bits.NO_MOVE
        # Internal iterative reduction: without a hash move, a shallower search provides one.
        if hash_move == bits.NO_MOVE and depth >= self.settings.iir_depth and (is_pv or cut_node):
            depth -= 1

        # Singular extension: if every other move falls well short, the hash move is searched
        # deeper. Multi-cut: if others also beat beta, the node would fail high anyway.
        extension = 0
        if (
            depth >= self.settings.singular_depth
            and hash_move != bits.NO_MOVE
            and hash_depth >= depth - 3
            and hash_bound & scores.LOWER
            and not scores.is_mate(hash_score)
            and ply < 2 * self._root_depth
        ):
            singular_beta = hash_score - (depth * self.settings.singular_sixteenths_cp >> 4)
            below, reduced = singular_beta - 1, (depth - 1) >> 1
            score = self._search_moves(
                below, singular_beta, reduced, ply, cut_node, bits.NO_MOVE, hash_move, 0
            )
            if score < singular_beta:
                is_far = score < singular_beta - self.settings.double_extension_cp
                extension = 2 if is_far and not is_pv else 1
            elif singular_beta >= beta:
                return singular_beta
            elif hash_score >= beta or cut_node:
                extension = -2

        score = self._search_moves(
            alpha, beta, depth, ply, cut_node, hash_move, bits.NO_MOVE, extension
        )
        if not self.stopped:
            self._store(alpha, beta, depth, ply, score, raw)
            if score <= alpha:
                # The move that led here has worked, which says more if it was not expected to.
                self.history.reward_last(ply, depth, is_pv or cut_node)
        return score

    def _enter_node(self, ply: int) -> int:
        """Counts a node. Gives its score if it needs no search, and else NO_SCORE."""
        self._pv_lengths[ply] = 0
        if self.stopped:
            return 0
        self.nodes += 1
        if self.nodes >= self._next_clock_reading:
            self._next_clock_reading = self.nodes + _NODES_PER_CLOCK_READING
            self.out_of_time = self.stop_flag[0] != 0 or kernels.now_ms() >= self._deadline_ms
        if self.out_of_time or self.nodes >= self.node_limit:
            self.stopped = True
        if self.stopped or ply >= scores.MAX_PLY - 1 or self.position.is_drawn(ply):
            return 0
        if self.position.is_move_count_draw():
            is_mated = self._board.checkers and not self._picker.has_moves(self._board, ply)
            return ply - scores.MATE if is_mated else 0
        # A known win is searched on, since its mate is still to be found.
        return 0 if self.position.is_known_draw() else scores.NO_SCORE

    def _hindsight(self, depth: int, ply: int) -> int:
        """Hindsight extension or reduction: corrects the last move's reduction by how it did."""
        if self._evals[ply - 1] == scores.NO_SCORE:
            return 0
        loss_cp = self._evals[ply - 1] + self._evals[ply]
        self.history.reward_last_by_eval(ply, loss_cp)
        if self._reductions[ply] >= 3 and loss_cp < 0:
            return 1
        was_poor = loss_cp > self.settings.hindsight_cp
        return -1 if self._reductions[ply] >= 1 and depth >= 2 and was_poor else 0

    def _prune_node(self, beta: int, depth: int, ply: int, cut_node: bool, estimate: int) -> int:
        """A score that spares searching the moves of a null-window node, or NO_SCORE."""
        # Reverse futility pruning: so far ahead that the remaining plies will hardly change it.
        margin = self.settings.reverse_futility_cp * depth
        margin -= self.settings.improving_cp * self._is_improving(ply)
        if depth <= self.settings.reverse_futility_depth and estimate - margin >= beta:
            return _toward_beta(estimate, beta, 1)

        # Null move pruning: still ahead after passing. With only pawns, zugzwang is too likely.
        # It can only return beta, which in place of a known mate would pass for an evaluation.
        if (
            depth >= self.settings.null_move_depth
            and beta <= estimate < scores.MATE_BOUND
            and self._board.has_non_pawn_material(self._board.turn)
            and not self.history.follows_null_move(ply)
        ):
            lead = min((estimate - beta) // self.settings.null_move_cp_per_ply, 3)
            self._make(bits.NO_MOVE, ply)
            reduced = depth - self.settings.null_move_reduction - lead
            reduced -= depth // self.settings.null_move_depth_per_ply
            score = -self._search(-beta, 1 - beta, reduced, ply + 1, not cut_node)
            self.position.unmake(bits.NO_MOVE)
            if score >= beta:
                return beta if scores.is_mate(score) else score
        return scores.NO_SCORE

    def _probcut(self, beta: int, depth: int, ply: int, cut_node: bool, raw: int) -> int:
        """The score of a capture that beats a raised `beta` in a shallow search, or NO_SCORE."""
        reduced = max(depth - self.settings.probcut_reduction, 0)
        self._picker.start(ply, bits.NO_MOVE)
        while True:
            move = self._picker.pick(self._board, ply, False, False)
            if move == bits.NO_MOVE:
                return scores.NO_SCORE
            if not exchange.wins_at_least(self._board, move, beta - self._evals[ply]):
                continue
            self._make(move, ply)
            score = -self._quiesce(-beta, 1 - beta, ply + 1)
            if score >= beta:
                score = -self._search(-beta, 1 - beta, reduced, ply + 1, not cut_node)
            self.position.unmake(move)
            if self.stopped:
                return 0
            if score >= beta:
                self.table.store(self._board.key, ply, move, score, raw, reduced + 1, scores.LOWER)
                return score if scores.is_mate(score) else score - self.settings.probcut_cp

    def _search_moves(
        self,
        alpha: int,
        beta: int,
        depth: int,
        ply: int,
        cut_node: bool,
        hash_move: int,
        excluded: int,
        extension: int,
    ) -> int:
        """The best score among the moves but `excluded`. `extension` is for `hash_move`."""
        is_pv = beta - alpha > 1
        best, tried, with_quiets, left_out = -scores.INFINITE, 0, True, False
        node_reduction = self._node_reduction(ply, is_pv, cut_node, hash_move)
        self._pv_lengths[ply] = 0
        self.history.note_threats(self._board, ply)
        self._picker.start(ply, hash_move)
        while True:
            move = self._picker.pick(self._board, ply, with_quiets, True)
            if move == bits.NO_MOVE:
                break
            bonus = self._root_bonus(move) if ply == 0 else 0
            if move == excluded or bonus == scores.NO_SCORE:
                left_out = True
                continue
            is_quiet = self._is_quiet(move)
            if is_quiet:
                history = self.history.quiet_score(self._board, move, ply)
            else:
                history = self.history.noisy_score(self._board, move)
            reduction = self._reduction(depth, tried)

            # Moves are skipped only once one has been found that avoids mate.
            # A safe check is never skipped, since it may be the point of a sacrifice.
            if (
                ply > 0
                and best > -scores.MATE_BOUND
                and not (is_quiet and self._picker.is_safe_check(self._board, move, ply))
            ):
                reduced = max(depth - (reduction >> 4), 0)
                if is_quiet and self._prunes_quiets(alpha, depth, reduced, ply, tried):
                    with_quiets = False
                    continue
                if self._prunes(move, is_quiet, history, depth, reduced):
                    continue

            nodes_before = self.nodes
            self._make(move, ply)
            next_depth = depth - 1 + (extension if move == hash_move else 0)
            low, high = scores.with_bonus(alpha, -bonus), scores.with_bonus(beta, -bonus)
            if tried == 0:
                score = -self._search(-high, -low, next_depth, ply + 1, not (is_pv or cut_node))
            else:
                # Late move reduction: a move that the ordering ranks low gets a shallow search,
                # and a full one only if it beats alpha.
                if depth >= 2 and tried > is_pv:
                    reduction += node_reduction - self._relief(ply, is_quiet, history)
                else:
                    reduction = 0
                score = self._null_window(low, next_depth, reduction >> 4, ply, cut_node, best)
                if is_pv and score > low:
                    score = -self._search(-high, -low, next_depth, ply + 1, False)
            self.position.unmake(move)
            if self.stopped:
                return 0

            score = scores.with_bonus(score, bonus)
            best = max(best, score)
            if score > alpha:
                alpha = score
                self._update_pv(move, ply)
                if ply == 0:
                    self.root_score, self.best_move_nodes = score, self.nodes - nodes_before
                if score >= beta:
                    self._cutoffs[ply] += 1
                    self._update_histories(move, depth, ply, tried)
                    return _toward_beta(score, beta, depth) if ply else score
            if tried < _MAX_TRIED:
                self._tried[ply * _MAX_TRIED + tried] = move
            tried += 1

        if best > -scores.INFINITE:
            return best
        if left_out:
            return max(alpha, -scores.MAX_EVALUATION)
        return ply - scores.MATE if self._board.checkers else 0

    def _reduction(self, depth: int, tried: int) -> int:
        """What any move gets that late. This and the next two are in sixteenths of a ply."""
        logs = _LOGS[min(depth, 63)] * _LOGS[min(tried + 1, 63)]
        return self.settings.base_reduction + logs * self.settings.growth_percent // (100 * 256)

    def _node_reduction(self, ply: int, is_pv: bool, cut_node: bool, hash_move: int) -> int:
        is_noisy = hash_move != bits.NO_MOVE and not self._is_quiet(hash_move)
        return (
            self.settings.cut_node_reduction * cut_node
            + self.settings.worsening_reduction * (not self._is_improving(ply))
            + self.settings.noisy_hash_reduction * is_noisy
            - self.settings.pv_relief * is_pv
            - self.settings.was_pv_relief * self._was_pv[ply]
        )

    def _relief(self, ply: int, is_quiet: bool, history: int) -> int:
        """What the move just made is spared."""
        return (
            self.settings.check_relief * (self._board.checkers != 0)
            + self.settings.noisy_relief * (not is_quiet)
            + bits.divide(16 * history, self.settings.history_per_ply)
            - self.settings.cutoffs_reduction * (self._cutoffs[ply + 1] > 3)
        )

    def _prunes_quiets(self, alpha: int, depth: int, reduced: int, ply: int, tried: int) -> bool:
        if self._board.checkers:
            return False
        # Late move pruning: the quiet moves that the ordering ranks best have all failed.
        enough = self.settings.late_move_count + depth * depth
        if tried >= (enough if self._is_improving(ply) else enough >> 1):
            return True
        # Futility pruning: too far behind for a quiet move to reach alpha.
        margin = self.settings.futility_base_cp + self.settings.futility_cp * reduced
        is_futile = self._evals[ply] + margin <= alpha and not scores.is_mate(alpha)
        return is_futile and reduced <= self.settings.futility_depth

    def _prunes(self, move: int, is_quiet: bool, history: int, depth: int, reduced: int) -> bool:
        """History pruning, of a move that keeps failing, and SEE pruning, of one that hangs."""
        allowed_cp = self.settings.noisy_see_cp * depth
        if is_quiet:
            keeps_failing = history < -self.settings.history_pruning_score * depth
            if keeps_failing and depth <= self.settings.history_pruning_depth:
                return True
            allowed_cp = self.settings.quiet_see_cp * reduced * reduced
        return not exchange.wins_at_least(self._board, move, -allowed_cp)

    def _null_window(
        self, alpha: int, depth: int, reduction: int, ply: int, cut_node: bool, best: int
    ) -> int:
        """Tests with a null window whether the move just made beats `alpha`."""
        reduced = max(depth - reduction, 1)
        if reduced < depth:
            self._reductions[ply + 1] = depth - reduced
            score = -self._search(-alpha - 1, -alpha, reduced, ply + 1, True)
            self._reductions[ply + 1] = 0
            if score <= alpha:
                return score
            depth += score > best + self.settings.deeper_cp + depth
            depth -= score < best + self.settings.shallower_cp
            if depth <= reduced:
                return score
        return -self._search(-alpha - 1, -alpha, depth, ply + 1, not cut_node)

    def _quiesce(self, alpha: int, beta: int, ply: int) -> int:
        """Quiescence search: plays out captures and evasions, to evaluate only quiet positions."""
        score = self._enter_node(ply)
        if score != scores.NO_SCORE:
            return score
        key, in_check = self._board.key, self._board.checkers != 0
        raw, hash_score, hash_bound = scores.NO_SCORE, scores.NO_SCORE, 0
        if self.table.probe(key, ply):
            raw, hash_score, hash_bound = self.table.evaluation, self.table.score, self.table.bound
            if beta - alpha == 1 and _bound_decides(hash_bound, hash_score, beta):
                return hash_score

        best = stand_pat = ply - scores.MATE
        if not in_check:
            # Stalemate is looked for only where it is likely, or one move away.
            is_bare = not bits.several(self._board.colours[self._board.turn])
            if (is_bare or ply == 1) and not self._picker.has_moves(self._board, ply):
                return 0
            if raw == scores.NO_SCORE:
                raw = self.position.evaluate(ply)
            best = stand_pat = self._corrected(raw, ply)
            if not scores.is_mate(hash_score) and _bound_decides(hash_bound, hash_score, best):
                best = hash_score
            alpha = max(alpha, best)

        best_move, tried, most = bits.NO_MOVE, 0, self.settings.quiescence_moves
        self._picker.start(ply, bits.NO_MOVE)
        while best < beta and (tried < most or best <= -scores.MATE_BOUND):
            must_evade = best <= -scores.MATE_BOUND
            if must_evade:
                self.history.note_threats(self._board, ply)
            move = self._picker.pick(self._board, ply, must_evade, must_evade)
            if move == bits.NO_MOVE:
                break
            futility = stand_pat + self.settings.quiescence_futility_cp
            is_futile = not in_check and futility <= alpha
            if is_futile and not exchange.wins_at_least(self._board, move, 1):
                best = max(best, futility)
                continue
            tried += 1
            self._make(move, ply)
            score = -self._quiesce(-beta, -alpha, ply + 1)
            self.position.unmake(move)
            if self.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                self._update_pv(move, ply)
        if best > beta:
            best = _toward_beta(best, beta, 1)
        bound = scores.LOWER if best >= beta else scores.UPPER
        self.table.store(key, ply, best_move, best, raw, 0, bound | hash_bound & scores.WAS_PV)
        return best

    def _make(self, move: int, ply: int) -> None:
        self.table.prefetch(self._board.likely_key_after(move))
        self.history.note_move(self._board, move, ply)
        self.position.make(move, ply)
        self.history.note_position(self._board, ply + 1)

    def _store(self, alpha: int, beta: int, depth: int, ply: int, score: int, raw: int) -> None:
        move = self._pv[ply * scores.MAX_PLY] if self._pv_lengths[ply] else bits.NO_MOVE
        bound = scores.LOWER if score >= beta else scores.EXACT if score > alpha else scores.UPPER
        flags = bound | scores.WAS_PV * self._was_pv[ply]
        self.table.store(self._board.key, ply, move, score, raw, depth, flags)
        # A capture's gain is no fault of the evaluation, so only quiet outcomes correct it.
        expected = self._evals[ply]
        is_quiet = move == bits.NO_MOVE or self._is_quiet(move)
        if expected != scores.NO_SCORE and is_quiet and _bound_decides(bound, score, expected):
            self.history.correct(ply, score - expected, depth)

    def _update_histories(self, move: int, depth: int, ply: int, tried: int) -> None:
        is_quiet = self._is_quiet(move)
        if is_quiet:
            self.history.killers[ply] = move
        self.history.reward(self._board, move, ply, depth, 1)
        for index in range(min(tried, _MAX_TRIED)):
            failed = self._tried[ply * _MAX_TRIED + index]
            if is_quiet or not self._is_quiet(failed):
                self.history.reward(self._board, failed, ply, depth, -1)

    def _update_pv(self, move: int, ply: int) -> None:
        start, length = ply * scores.MAX_PLY, self._pv_lengths[ply + 1]
        self._pv[start] = move
        for index in range(length):
            self._pv[start + 1 + index] = self._pv[start + scores.MAX_PLY + index]
        self._pv_lengths[ply] = length + 1

    def _root_bonus(self, move: int) -> int:
        """NO_SCORE for a move that is not to be searched."""
        for index in range(self._root_count):
            if self._root_moves[index] == move:
                return self._root_bonuses[index]
        return scores.NO_SCORE

    def _corrected(self, raw: int, ply: int) -> int:
        """A score shrinks as the fifty-move rule nears, so that the side ahead makes progress."""
        plies = self.settings.damping_plies
        clock = min(self._board.halfmove_clock, bits.FIFTY_MOVES_PLIES, plies)
        return bits.divide(raw * (plies - clock), plies) + self.history.correction_cp(ply)

    def _is_improving(self, ply: int) -> bool:
        """Whether the side to move stands better than at its last turn."""
        if ply < 2 or self._evals[ply] == scores.NO_SCORE:
            return False
        before = self._evals[ply - 2]
        return before == scores.NO_SCORE or self._evals[ply] > before

    def _is_quiet(self, move: int) -> bool:
        return heuristics.is_quiet(self._board, move)


def _bound_decides(bound: int, score: int, threshold: int) -> bool:
    """Whether a score with that bound shows on which side of `threshold` the true one lies."""
    return bound & (scores.LOWER if score >= threshold else scores.UPPER) != 0


def _toward_beta(score: int, beta: int, depth: int) -> int:
    """Draws a score above beta back, since a shallow search proves little more than the bound."""
    if scores.is_mate(score) or scores.is_mate(beta):
        return score
    return beta + (score - beta) * depth // (depth + 1)
