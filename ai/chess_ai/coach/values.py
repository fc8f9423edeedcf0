"""What the coach hands out."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from chess_rules import Move, Opening
from chess_rules.inner import OMITTED, OPEN_SET, Value


class Theme(StrEnum):
    MATE = auto()
    WIN_MATERIAL = auto()
    DEFEND = auto()
    CENTRE = auto()
    DEVELOP = auto()
    CASTLE = auto()
    IMPROVE = auto()


class Verdict(StrEnum):
    """From best to worst."""

    BEST = auto()
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


class Phase(StrEnum):
    """From first to last."""

    OPENING = auto()
    MIDDLEGAME = auto()
    ENDGAME = auto()


class NoteCode(StrEnum):
    TAKES_CENTRE = auto()
    DEVELOPS = auto()
    CASTLES = auto()
    EARLY_QUEEN = auto()
    BAD_CAPTURE = auto()
    LOSES_MATERIAL = auto()
    ALLOWS_MATE = auto()
    MISSES_MATE = auto()
    STALEMATES = auto()
    MISSES_MATERIAL = auto()
    ALLOWS_DRAW = auto()
    LOSES_GROUND = auto()


class MotifName(StrEnum):
    FORK = auto()
    PIN = auto()
    SKEWER = auto()
    DISCOVERED_ATTACK = auto()
    DOUBLE_CHECK = auto()
    HANGING_PIECE = auto()
    TRAPPED_PIECE = auto()
    REMOVES_DEFENDER = auto()
    BACK_RANK_MATE = auto()
    SMOTHERED_MATE = auto()
    PROMOTION = auto()


@dataclass(frozen=True, slots=True)
class Motif(Value):
    """A tactical idea that a line depends on."""

    name: Annotated[MotifName, "The idea.", OPEN_SET]
    squares: Annotated[tuple[str, ...], "Where its pieces stand when it comes about."]


@dataclass(frozen=True, slots=True)
class Hint(Value):
    move: Annotated[Move, "The suggested move."]
    theme: Annotated[Theme, "What it is for: the first that fits.", OPEN_SET]
    message: Annotated[str, "The move and its purpose, for a beginner."]
    motifs: Annotated[
        tuple[Motif, ...], "The ideas in its line, or in the threat that it meets."
    ] = ()
    truncated: Annotated[bool, "Whether a search was cut short, so another run may differ."] = False


@dataclass(frozen=True, slots=True)
class Note(Value):
    """A sentence for a beginner about a move, and the squares to highlight."""

    code: Annotated[NoteCode, "What the note is about.", OPEN_SET]
    message: Annotated[str, "A sentence for a beginner."]
    squares: Annotated[tuple[str, ...], "What a board should highlight."]
    motifs: Annotated[tuple[Motif, ...], "The ideas in its line. `message` names the first."] = ()


def note(code: NoteCode, message: str, *squares: str, motifs: tuple[Motif, ...] = ()) -> Note:
    return Note(code, message, tuple(sorted(set(squares))), motifs)


@dataclass(frozen=True, slots=True)
class Review(Value):
    """The judgement of one move."""

    move: Annotated[Move, "The move that was judged."]
    verdict: Annotated[Verdict, "How it compares with the best move."]
    best: Annotated[Move, "The best move found."]
    reply: Annotated[Move | None, "The opponent's best answer; null if the game is over."]
    notes: Annotated[tuple[Note, ...], "Its faults, or its merits."]
    score_cp: Annotated[int | None, "After the move, from White's side; null with a `mate`."]
    mate: Annotated[
        int | None,
        "Moves to mate after the move: positive if White mates, and 0 if it is checkmate.",
    ]
    truncated: Annotated[bool, "Whether a search was cut short, so another run may differ."] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class PlyReview(Review):
    """A move within the review of a game."""

    best_line: Annotated[
        tuple[str, ...], "Best play in place of the move, in SAN. It begins with `best`."
    ]
    accuracy: Annotated[float, "From 0 to 100."]
    phase: Annotated[Phase, "The part of the game in which the move was made."]


@dataclass(frozen=True, slots=True)
class Puzzle(Value):
    """A position after a mistake, in which one line alone punishes it."""

    ply: Annotated[int, "How many of the game's moves lead to it."]
    fen: Annotated[str, "The position, with the solver to move."]
    solution: Annotated[
        tuple[str, ...],
        "In UCI. It starts and ends with a move of the solver's. Each of those is the only good "
        "one, except that any mate in one will do.",
    ]
    motifs: Annotated[tuple[Motif, ...], "The ideas that the solution depends on."]
    message: Annotated[str, "The first move and how it works, for a beginner."]
    missed: Annotated[bool, "Whether the player did not find the first move."]


@dataclass(frozen=True, slots=True)
class SideReview(Value):
    """How one colour played."""

    accuracy: Annotated[float | None, "From 0 to 100; null without a move."]
    inaccuracies: Annotated[int, "How many of its moves have that verdict."]
    mistakes: Annotated[int, "How many of its moves have that verdict."]
    blunders: Annotated[int, "How many of its moves have that verdict."]


@dataclass(frozen=True, slots=True)
class GameReview(Value):
    plies: Annotated[tuple[PlyReview, ...], "One for each move of the game, in order."]
    white: Annotated[SideReview, "How White played."]
    black: Annotated[SideReview, "How Black played."]
    opening: Annotated[
        Opening | None, "The last named position that the game passed through, if any."
    ]
    pgn: Annotated[
        str, "The game with evaluations, glyphs, the coach's notes and the better lines."
    ]
    puzzles: Annotated[
        tuple[Puzzle, ...] | None, "With `puzzles`: those of the game, in order.", OMITTED
    ] = None


@dataclass(frozen=True, slots=True)
class Progress(Value):
    done: Annotated[int, "The plies that have been reviewed."]
    total: Annotated[int, "All plies of the game."]
