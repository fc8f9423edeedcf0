"""The 960 starting positions, by Scharnagl's numbers."""

from itertools import combinations

from chess_rules.arguments import read_integer

_KNIGHT_PLACES = tuple(combinations(range(5), 2))  # among the five files left by then


def chess960_fen(number: int) -> str:
    """The starting position with that number, from 0 to 959. Number 518 is the standard one.

    >>> chess960_fen(0)
    'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1'
    """
    rest, light_bishop = divmod(read_integer(number, 0, 959, "number"), 4)
    rest, dark_bishop = divmod(rest, 4)
    knights, queen = divmod(rest, 6)
    # Each piece is numbered among the files that those before it left, so insert in reverse.
    rank = list("rkr")
    for place in _KNIGHT_PLACES[knights]:
        rank.insert(place, "n")
    rank.insert(queen, "q")
    for file in sorted((2 * light_bishop + 1, 2 * dark_bishop)):
        rank.insert(file, "b")
    black = "".join(rank)
    return f"{black}/pppppppp/8/8/8/8/PPPPPPPP/{black.upper()} w KQkq - 0 1"
