"""Finds the motifs that a line depends on, and the sentence that names the first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from chess_ai.coach.motifs.course import Course, Sighting
from chess_ai.coach.motifs.mates import named_mate
from chess_ai.coach.motifs.sentences import sentence_of
from chess_ai.coach.motifs.tactics import TACTICS, pin_that_disarms, promotion
from chess_ai.coach.values import Motif, MotifName
from chess_rules import Game
from chess_rules.inner import Message, notation

# A shape that comes later than the winner's second move is not what the first was played for. A
# mate and a new queen are, however long they take.
_LATEST_PLY = 2


@dataclass(frozen=True, slots=True)
class Idea:
    """`sentence` explains the first of `motifs`, which is on the board after `plies` moves.

    It is in English, and is meant to follow a sentence that gives the line's first move.
    """

    motifs: tuple[Motif, ...]
    sentence: Message
    plies: int

    @property
    def name(self) -> MotifName:
        return self.motifs[0].name


def idea_of(game: Game, moves: Sequence[int]) -> Idea | None:
    """The idea of a line by which the side to move mates or wins material, if it has a name.

    `moves` are legal, in the core's encoding, and should end with the mate or the gain: a shape
    counts only if the line goes on to profit from it.

    >>> from chess_rules.inner import record_of
    >>> game = Game("r3k3/7p/8/3N4/8/8/7P/4K3 w - -")
    >>> idea_of(game, record_of(Game(game.fen, moves="Nc7 Kd7 Nxa8")).moves).sentence
    'This is a fork: the knight on c7 attacks the king on e8 and the rook on a8 at once.'
    """
    course = Course(game, moves)
    sightings = [*_sightings(course)]
    if not sightings:
        return None
    motifs: dict[MotifName, Motif] = {}
    for sighting in sightings:
        motifs.setdefault(sighting.name, _motif(sighting))
    first = sightings[0]
    return Idea(tuple(motifs.values()), sentence_of(course, first), first.ply + 1)


def _sightings(course: Course) -> Iterator[Sighting]:
    """The most telling first. A pin that only keeps a piece safe is a help to some other idea."""
    plies = range(0, len(course.moves), 2)
    near = [ply for ply in plies if course.mates or ply <= _LATEST_PLY]
    yield from named_mate(course)
    for ply in plies:
        for tactic in TACTICS if ply in near else (promotion,):
            yield from tactic(course, ply)
    for ply in near:
        yield from pin_that_disarms(course, ply)


def _motif(sighting: Sighting) -> Motif:
    squares = sorted(notation.SQUARE_NAMES[square] for square in sighting.pieces)
    return Motif(sighting.name, tuple(squares))
