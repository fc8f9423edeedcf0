"""Decides what material a line really wins, so that no sentence calls a trade a win."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from chess_ai.coach.searcher import PV, Searcher, as_queen, termination
from chess_ai.engine import exchange
from chess_ai.engine.variations import game_after
from chess_rules import Game, Move, Termination
from chess_rules.inner import Board, Message, bits, line, movegen, record_of, say, wording

PAWN_CP = exchange.value_cp(bits.PAWN)

_KINDS = range(bits.KING)
_NODES = 2500
# Far down a line, material changes hands for reasons that the first move had no part in. These
# bound the plies to a gain, and the winner's quiet moves after its first. A piece is worth more.
_PAWN_HORIZON, _PIECE_HORIZON = (5, 0), (7, 1)
_PLAIN_PLIES, _LONGEST_GAIN_PLIES = 3, 9
_FOLLOWED_PLIES = 12
_PAWN_KEPT_PLIES = 8  # a pawn that falls later has nothing to do with the first
_RECENT_PLIES = 4
# A recapture that costs more than this is a trap, and so no way to get the material back.
_AFFORDABLE_CP = 150


@dataclass(frozen=True, slots=True)
class Gain:
    """`pv` runs from the winner's first move to the capture or promotion that completes the gain.

    `lead` is how many more of each kind the winner then has, compared with the start.
    """

    pv: PV
    lead: tuple[int, ...]
    promotion: int | None  # the kind of a new piece that the winner keeps

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.pv.moves()

    @property
    def takes_queen(self) -> bool:
        """Whether the loser's queen is gone, and not in exchange for the winner's."""
        return self.lead[bits.QUEEN] > (self.promotion == bits.QUEEN)

    @property
    def is_owed(self) -> bool:
        """Whether it only gets back what the winner has just lost."""
        return min(self.lead) >= 0 and self.cp <= owed_cp(self.pv.game)

    @property
    def cp(self) -> int:
        return _worth(self.lead)

    @property
    def line(self) -> Message | None:
        """None where the first move says it all."""
        return line(move.san for move in self.moves) if len(self.moves) > 1 else None

    @property
    def spoils(self) -> Message:
        """Such as "a rook for a knight", or the new piece after a promotion."""
        if self.promotion is not None:
            return wording.count_kind(self.promotion, 1)
        taken = _listed(self.lead)
        if min(self.lead) >= 0:
            return taken
        # Translators: an exchange, such as "a rook for a knight".
        return say("{taken} for {given}", taken=taken, given=_listed([-n for n in self.lead]))


@dataclass(frozen=True, slots=True)
class _Step:
    board: Board  # before the move
    move: int  # NO_MOVE at the end of the game

    @property
    def changes_material(self) -> bool:
        return self.move != bits.NO_MOVE and exchange.gain_cp(self.board, self.move) > 0

    @property
    def is_quiet(self) -> bool:
        return self.move == bits.NO_MOVE or not (self.board.checkers or self.changes_material)


def gain_in(searcher: Searcher, pv: PV, winner: int, beyond_cp: int = 0) -> Gain | None:
    """What the colour `winner` soon wins in that line, and keeps.

    Of several points at which to stop counting, it takes the first that has most of the gain.
    It prefers those at which more than `beyond_cp` is won.
    """
    steps = list(_line_with_recaptures(searcher, pv, winner))
    start = int(pv.board.turn != winner)
    leads = [_lead(step.board, pv.board, winner) for step in steps]
    stops = [
        ply
        for ply in range(start + 1, min(start + _LONGEST_GAIN_PLIES + 1, len(steps)))
        if _is_settled(steps[ply - 1 :], leads[ply:])
        and _comes_soon(steps[start:], leads[start + 1 : ply + 1])
        and not _promotion(steps[:ply], steps[ply].board, winner ^ 1)
        and (ply - start <= _PLAIN_PLIES or _is_clear(steps[ply].board, _worth(leads[ply])))
    ]
    if not stops:
        return None
    stops = [ply for ply in stops if _worth(leads[ply]) > beyond_cp] or stops
    most = max(_worth(leads[ply]) for ply in stops)
    stops = [ply for ply in stops if _is_most_of(_worth(leads[ply]), most)]
    # Where a recapture looks possible, the line goes on to show why it does not help.
    stop = next((ply for ply in stops if not _invites_recapture(steps[ply - 1])), stops[0])
    if not pv.score and stop - start > _PLAIN_PLIES:
        return None  # a sacrifice that forces a draw
    whole = pv.after_first_move() if start else pv
    moves = [step.move for step in steps[start:stop]]
    won = PV(whole.game, replace(whole.variation, moves=moves))
    return Gain(won, leads[stop], _promotion(steps[:stop], steps[stop].board, winner))


def owed_cp(game: Game) -> int:
    """What the side to move has just lost in captures, and has yet to win back."""
    record, lost_cp, owed = record_of(game), 0, 0
    for back, move in enumerate(reversed(record.moves), 1):
        taken_cp = exchange.value_cp(record.before(back).board.captured_kind(move))
        if not taken_cp:  # an exchange counts only as a whole
            owed = max(owed, lost_cp)
            if back >= _RECENT_PLIES:
                break
        lost_cp += taken_cp if back % 2 else -taken_cp
    return max(owed, lost_cp)


def recaptures(game: Game, move: Move) -> bool:
    """Whether `move` takes the piece that has just captured."""
    last = game.status.last_move
    return bool(last and last.captured and move.captured and last.to_square == move.to_square)


def _line_with_recaptures(searcher: Searcher, pv: PV, winner: int) -> Iterator[_Step]:
    """The line, except that the loser takes material back whenever it can afford to.

    An engine happily plays a gambit, but a pawn that could have been taken back was not won.
    """
    game, ahead = pv.game, list(pv.variation.moves)
    losers_score = -pv.score if pv.board.turn == winner else pv.score
    for ply in range(2 * _FOLLOWED_PLIES):
        board = record_of(game).board
        if ply and termination(game):
            yield _Step(board, bits.NO_MOVE)
            return
        ahead = ahead or list(searcher.search(game, _NODES).variation.moves)
        is_behind = board.turn != winner and _worth(_lead(board, pv.board, winner)) > 0
        if is_behind and (captures := _better_captures(board, exchange.gain_cp(board, ahead[0]))):
            other = searcher.search(game, _NODES, dict.fromkeys(captures, 0))
            if other.score >= losers_score - _AFFORDABLE_CP - abs(losers_score) // 4:
                ahead = list(other.variation.moves)
        if ply and _is_idle_underpromotion(game, ahead[0]):
            ahead = [as_queen(ahead[0])]
        step = _Step(board, ahead.pop(0))
        yield step
        if ply >= _FOLLOWED_PLIES and step.is_quiet:
            return
        game = game_after(game, step.move)


def _is_idle_underpromotion(game: Game, move: int) -> bool:
    """Only a stalemate, or a knight's check, is a reason to make less than a queen."""
    if not bits.promotes(move) or move == as_queen(move):
        return False
    if bits.flag_of(move) == bits.KNIGHT and record_of(game_after(game, move)).board.checkers:
        return False
    return termination(game_after(game, as_queen(move))) is not Termination.STALEMATE


def _better_captures(board: Board, planned_cp: int) -> list[int]:
    """The moves that seem to win material, among those that take more than `planned_cp`."""
    return [
        move
        for move in movegen.legal_moves(board)
        if exchange.gain_cp(board, move) > planned_cp and exchange.wins_at_least(board, move, 1)
    ]


def _is_settled(steps: Sequence[_Step], leads: Sequence[tuple[int, ...]]) -> bool:
    """Whether the first of `steps` completes a gain. `leads` are those after each step."""
    last, following = steps[:2]
    gain_cp = _worth(leads[0])
    same_square = bits.target_of(following.move) == bits.target_of(last.move)
    if gain_cp <= 0 or not last.changes_material or (following.changes_material and same_square):
        return False
    watched = leads if gain_cp > PAWN_CP else leads[:_PAWN_KEPT_PLIES]
    later = [_worth(lead) for step, lead in zip(steps[1:], watched, strict=False) if step.is_quiet]
    # A pawn that goes elsewhere does not undo the win of a rook.
    return bool(later) and 3 * later[0] >= 2 * gain_cp and 2 * min(later) >= gain_cp


def _comes_soon(steps: Sequence[_Step], leads: Sequence[tuple[int, ...]]) -> bool:
    """Whether the last of `leads`, which are those after each step, is a result of the first step.

    What counts is when the winner has it for good, and not when a surplus has been given back.
    """
    gain_cp = _worth(leads[-1])
    most_plies, most_quiet = _PIECE_HORIZON if gain_cp > PAWN_CP else _PAWN_HORIZON
    plies = 1 + max(
        (ply + 1 for ply, each in enumerate(leads) if _worth(each) < gain_cp), default=0
    )
    quiet = sum(
        steps[ply].is_quiet and not steps[ply + 1].board.checkers for ply in range(2, plies, 2)
    )
    return plies <= most_plies and quiet <= most_quiet


def _is_clear(board: Board, gain_cp: int) -> bool:
    """A long line for one pawn is not worth telling if a pawn then seems to hang in return."""
    return gain_cp > PAWN_CP or not _better_captures(board, 0)


def _is_most_of(part_cp: int, whole_cp: int) -> bool:
    """A piece that is simply taken is the story, even if more would follow."""
    return part_cp >= exchange.value_cp(bits.KNIGHT) or 2 * part_cp > whole_cp


def _invites_recapture(step: _Step) -> bool:
    board = step.board.copy()
    board.make(step.move)
    captures = _better_captures(board, 0)
    return any(bits.target_of(move) == bits.target_of(step.move) for move in captures)


def _lead(board: Board, start: Board, colour: int) -> tuple[int, ...]:
    def surplus(of: Board, kind: int) -> int:
        return bits.count(of.pieces(kind, colour)) - bits.count(of.pieces(kind, colour ^ 1))

    return tuple(surplus(board, kind) - surplus(start, kind) for kind in _KINDS)


def _promotion(steps: Sequence[_Step], end: Board, colour: int) -> int | None:
    """The kind of a piece that `colour` makes in those steps, and that is not taken at once."""
    boards = [*(step.board for step in steps), end, end]
    for ply, step in enumerate(steps):
        if step.board.turn == colour and bits.promotes(step.move):
            kind, square = bits.flag_of(step.move), bits.target_of(step.move)
            if boards[ply + 2].pieces(kind, colour) & bits.bit(square):
                return kind
    return None


def _worth(lead: Sequence[int]) -> int:
    return sum(exchange.value_cp(kind) * lead[kind] for kind in _KINDS)


def _listed(counts: Sequence[int]) -> Message:
    kinds = [kind for kind in reversed(_KINDS) if counts[kind] > 0]
    return wording.join([wording.count_kind(kind, counts[kind]) for kind in kinds])
