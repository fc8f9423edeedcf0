"""Finds the motifs that a line depends on, and the sentence that names the first."""

from collections.abc import Sequence
from dataclasses import dataclass

from chess_ai.coach.motifs.course import Course, Sighting
from chess_ai.coach.motifs.mates import named_mate
from chess_ai.coach.motifs.sentences import sentence_of
from chess_ai.coach.motifs.tactics import TACTICS
from chess_ai.coach.values import Motif, MotifName
from chess_rules import Game
from chess_rules.inner import Message, notation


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
    sightings = [*named_mate(course)]
    for ply in range(0, len(moves), 2):
        sightings += (sighting for tactic in TACTICS for sighting in tactic(course, ply))
    if not sightings:
        return None
    motifs: dict[MotifName, Motif] = {}
    for sighting in sightings:
        motifs.setdefault(sighting.name, _motif(sighting))
    first = sightings[0]
    return Idea(tuple(motifs.values()), sentence_of(course, first), first.ply + 1)


def _motif(sighting: Sighting) -> Motif:
    squares = sorted(notation.SQUARE_NAMES[square] for square in sighting.pieces)
    return Motif(sighting.name, tuple(squares))
