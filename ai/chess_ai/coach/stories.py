"""Tells a mate or a gain as a teacher would: by its idea, with a line only where that helps."""

from dataclasses import dataclass

from chess_ai.coach.actions import (
    action,
    action_with_targets,
    endangered,
    order,
    taker_of,
    targets_of,
)
from chess_ai.coach.material import PAWN_CP, Gain
from chess_ai.coach.motifs.geometry import squares_in, worth_cp
from chess_ai.coach.motifs.ideas import Idea, idea_of
from chess_ai.coach.searcher import PV
from chess_ai.coach.threats import threatens_mate
from chess_ai.coach.values import Motif, MotifName
from chess_rules.inner import Message, line, notation, say, wording

_LONGEST_MATE = 4  # moves; a longer line is too much to follow
# Once its idea is on the board, a gain needs no line if it takes this many more plies at most.
_EVIDENT_PLIES = 4
_TACTIC_PLIES = 7  # an idea on the second move, and two more moves for it to pay


@dataclass(frozen=True, slots=True)
class Story:
    """What there is to say of the winner's line `pv`. A mate has no `gain`.

    `line` is None where the first move or the idea says it all. Unless the gain `is_counted`, the
    story does not say which pieces are won.
    """

    pv: PV
    gain: Gain | None
    idea: Idea | None
    line: Message | None
    is_counted: bool = True

    @property
    def motifs(self) -> tuple[Motif, ...]:
        return self.idea.motifs if self.idea else ()

    @property
    def spoils(self) -> Message:
        """What the gain is, or just "material" where it would take a second line to show that."""
        return self.gain.spoils if self.gain and self.is_counted else say("material")

    @property
    def takes_hanging_piece(self) -> bool:
        is_hanging = self.idea is not None and self.idea.name is MotifName.HANGING_PIECE
        return is_hanging and not self.pv.move.promotion

    @property
    def order(self) -> Message:
        if self.takes_hanging_piece:
            return say("Take it with {piece}.", piece=taker_of(self.pv.move))
        return order(self.pv.move)

    @property
    def is_indirect(self) -> bool:
        """The gain has no name, and comes on another square: so what the move attacks matters."""
        last = self.gain.moves[-1] if self.gain and not self.idea else None
        return last is not None and last.to_square != self.pv.move.to_square

    @property
    def takes_piece_outright(self) -> bool:
        return self.gain is not None and self.gain.cp > PAWN_CP and not self.is_indirect

    @property
    def is_worth_telling(self) -> bool:
        """Pawns that fall long after a move that threatens nothing are no reason to play it."""
        if not self.gain or not self.is_indirect or self.gain.cp > 2 * PAWN_CP:
            return True
        return bool(self.pv.move.captured or targets_of(self.pv) or threatens_mate(self.pv))

    @property
    def action(self) -> Message:
        move = self.pv.move
        if self.takes_hanging_piece:
            return say("take it with {piece}", piece=taker_of(move))
        if not self.is_indirect:
            return action(move)
        if not self.pv.is_taken_at_once and threatens_mate(self.pv):
            return say("{action}, threatening checkmate", action=action(move))
        return action_with_targets(self.pv)

    def told(self, opening: Message, *closing: Message | None) -> Message:
        """`opening` has the `order` or the `action`, which says "it" of a hanging piece."""
        idea = self.idea.sentence if self.idea else None
        if self.takes_hanging_piece:
            return sentences(idea, opening, self._promotion(), *closing)
        return sentences(opening, idea, self._promotion(), *closing)

    def other_danger(self) -> Message | None:
        """Names the dearest piece that the loser could lose too, if nothing else speaks of it."""
        board, moves = self.pv.board, self.gain.moves if self.gain else ()
        named = {move.captured_square for move in moves[::2]}
        named.update(self.motifs[0].squares if self.motifs else ())
        targets = targets_of(self.pv) if self.is_indirect else 0
        others = [
            square
            for square in squares_in(endangered(board, board.turn ^ 1) & ~targets)
            if notation.SQUARE_NAMES[square] not in named
        ]
        if not others:
            return None
        dearest = max(others, key=lambda square: worth_cp(board, square))
        return say("{Piece} is attacked too.", piece=wording.name_piece(board, dearest))

    def _promotion(self) -> Message | None:
        """The end of a line that promotes, if its idea is another."""
        gain, idea = self.gain, self.idea
        if not gain or gain.promotion is None or not gain.line or self.pv.move.promotion:
            return None
        if idea and idea.name is MotifName.PROMOTION:
            return None
        return say("After {line}, a pawn becomes {piece}.", line=gain.line, piece=gain.spoils)


def story_of_gain(gain: Gain) -> Story:
    idea = idea_of(gain.pv.game, gain.pv.variation.moves)
    if idea and _is_evident(gain, idea):
        return Story(gain.pv, gain, idea, None)
    if idea and idea.plies > 1:  # its sentence has a line already
        return Story(gain.pv, gain, idea, None, is_counted=False)
    return Story(gain.pv, gain, idea, gain.line)


def _is_evident(gain: Gain, idea: Idea) -> bool:
    """The loser has one move after the idea, which takes nothing else, and captures do the rest."""
    *_, key = gain.moves[: idea.plies]
    sequel = gain.moves[idea.plies :]
    return (
        len(sequel) <= _EVIDENT_PLIES
        and all(move.captured_square in (None, key.to_square) for move in sequel[:1])
        and all(move.captured for move in sequel[1:])
    )


def story_of_threat(gain: Gain) -> Story:
    """A threat to take needs no name, and what would follow a second move is too far off."""
    story = story_of_gain(gain)
    if (idea := story.idea) is None or gain.promotion is not None:
        return story
    is_told = idea.plies == 1 and idea.name is not MotifName.HANGING_PIECE
    return story if is_told else Story(gain.pv, gain, None, gain.line)


def story_of_tactic(pv: PV) -> Story | None:
    """For a line that has an idea, although its gain is too tangled to count."""
    moves = pv.moves()
    end = next((n for n in range(_TACTIC_PLIES, len(moves)) if not moves[n].captured), len(moves))
    idea = idea_of(pv.game, pv.variation.moves[:end])
    return Story(pv, None, idea, None) if idea else None


def story_of_mate(pv: PV) -> Story:
    """It has neither an idea nor a line if it is long, or the search did not keep all of it."""
    sans = [move.san for move in pv.moves()]
    if pv.mate > _LONGEST_MATE or len(sans) != 2 * pv.mate - 1 or not sans[-1].endswith("#"):
        return Story(pv, None, None, None)
    idea = idea_of(pv.game, pv.variation.moves)
    is_shown = len(sans) == (idea.plies if idea else 1)
    return Story(pv, None, idea, None if is_shown else line(sans))


def sentences(*parts: Message | None) -> Message:
    """Those that are not None, of which there must be one."""
    first, *rest = filter(None, parts)
    # Translators: whole sentences.
    return say("{sentence} {rest}", sentence=first, rest=sentences(*rest)) if rest else first
