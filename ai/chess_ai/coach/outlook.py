"""What a searched line comes to, in terms that can be told to a beginner."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chess_ai.engine import exchange
from chess_ai.engine.deepening import Engine, Findings, Limits, Variation
from chess_rules import Game, Move
from chess_rules.inner import Board, Message, bits, line, notation, record_of, say, wording

# Node budgets end a search long before this, unless captures explode inside the first depth.
_DEADLINE_MS = 1000
# Far down a line, material changes hands for reasons that the first move had no part in.
_FORESEEABLE_PLIES = 4
_FOLLOWED_PLIES = 7


@dataclass(frozen=True, slots=True)
class Outlook:
    """A line from `board`. `won` and `lost` are the kinds that its first mover takes and loses."""

    board: Board
    variation: Variation
    moves: tuple[Move, ...]  # as far as `gain_cp` counts, and at least two if it has them
    won: tuple[int, ...]
    lost: tuple[int, ...]
    gain_cp: int

    @property
    def first(self) -> int:
        return self.variation.moves[0]

    @property
    def score(self) -> int:
        return self.variation.score

    @property
    def mate(self) -> int:
        """Moves to mate: negative if the first mover is mated, and 0 without a mate."""
        return self.variation.mate or 0

    def spoils(self) -> Message:
        """What the side that comes out ahead gets, such as "a rook for a knight"."""
        more, less = (self.won, self.lost) if self.gain_cp > 0 else (self.lost, self.won)
        taken, given = Counter(more) - Counter(less), Counter(less) - Counter(more)
        if not taken or self.gain_cp != _worth(self.won) - _worth(self.lost):
            return say("material through a promotion")
        if not given:
            return _count(taken)
        # Translators: an exchange, such as "a rook for a knight".
        return say("{taken} for {given}", taken=_count(taken), given=_count(given))

    def line_from(self, first_ply: int) -> Message | None:
        """The moves from there to the last change of material, unless that is only one move."""
        moves = list(self.moves[first_ply:])
        while moves and not (moves[-1].captured or moves[-1].promotion):
            moves.pop()
        return line(move.san for move in moves) if len(moves) > 1 else None


def look(
    engine: Engine, game: Game, limits: Limits, bonuses: dict[int, int] | None = None
) -> Outlook:
    """The best line of the last depth that was searched to its end."""
    finished: list[Variation] = []

    def keep(findings: Findings) -> None:
        if not engine.search.stopped:
            finished.append(findings.variations[0])

    limits = replace(limits, time_ms=_DEADLINE_MS)
    findings = engine.think(game, limits, candidates=bonuses, report=keep)
    return _follow(record_of(game).board, (finished or findings.variations)[-1])


def _follow(start: Board, variation: Variation) -> Outlook:
    """The line up to its first change of material that comes soon, less what is won back."""
    pauses = list(_pauses(start, variation))
    _, lasting = pauses[-1]
    for last_quiet_ply, outlook in pauses:
        if outlook.gain_cp * lasting.gain_cp > 0 and last_quiet_ply < _FORESEEABLE_PLIES:
            return min(outlook, lasting, key=lambda each: abs(each.gain_cp))
    return Outlook(start, variation, lasting.moves[:2], (), (), 0)


def _pauses(start: Board, variation: Variation) -> Iterator[tuple[int, Outlook]]:
    """The outlook wherever a run of captures and checks ends, with the quiet ply before it."""
    board = start.copy()
    so_far, last_quiet_ply = Outlook(start, variation, (), (), (), 0), 0
    for ply, move in enumerate(variation.moves):
        described = notation.describe(board, move)
        gain_cp, victim = exchange.gain_cp(board, move), board.captured_kind(move)
        was_in_check = board.checkers
        board.make(move)
        if ply >= 2 and not (gain_cp or was_in_check or board.checkers):
            if ply >= _FOLLOWED_PLIES:
                break
            yield last_quiet_ply, so_far
            last_quiet_ply = ply
        taken = () if victim == bits.NO_KIND else (victim,)
        so_far = replace(so_far, moves=(*so_far.moves, described))
        if ply % 2:
            so_far = replace(so_far, lost=so_far.lost + taken, gain_cp=so_far.gain_cp - gain_cp)
        else:
            so_far = replace(so_far, won=so_far.won + taken, gain_cp=so_far.gain_cp + gain_cp)
    yield last_quiet_ply, so_far


def _worth(kinds: tuple[int, ...]) -> int:
    return sum(map(exchange.value_cp, kinds))


def _count(kinds: Counter[int]) -> Message:
    return wording.join([wording.count_kind(*each) for each in sorted(kinds.items(), reverse=True)])
