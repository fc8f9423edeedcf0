"""Writes a puzzle as a game of PGN, which starts at its position."""

from collections.abc import Mapping

from chess_ai import Puzzle
from chess_rules import Game, Tree, write_pgn

# These say where it comes from. The rest are about the whole game, such as its opening or its end.
_KEPT_TAGS = ("Event", "Site", "Date", "Round", "White", "Black")


def puzzle_pgn(puzzle: Puzzle, game: Game, tags: Mapping[str, str]) -> str:
    """The message comes after the first move, which it would otherwise give away."""
    solved = Game(start_fen=puzzle.fen, history=puzzle.solution, variant=game.variant)
    first, *rest = Tree(solved)
    own = {name: tags[name] for name in _KEPT_TAGS if name in tags}
    own["Missed"] = "yes" if puzzle.missed else "no"
    if puzzle.motifs:
        own["Motifs"] = " ".join(motif.name for motif in puzzle.motifs)
    return write_pgn(solved, own, tree=[first.replace(comment=puzzle.message), *rest])
