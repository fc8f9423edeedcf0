"""Draws a position as SVG. No text of the caller's goes into it, and it refers to no other file."""

from collections.abc import Iterator

from chess_rules import Colour, Status
from chess_service.pictures import pieces

_SIDE = 100  # of a square, as the pieces are drawn
_FILES = "abcdefgh"
_RANKS = "87654321"

# The play page's colours, from web/static/play/styles/board.css.
_LIGHT = "#ece7d5"
_DARK = "#7f9f8a"
_LAST_MOVE = 'fill="#f2cd4b" opacity=".5"'
_CHECK_GLOW = (
    '<radialGradient id="check"><stop offset=".3" stop-color="#e8281e"/>'
    '<stop offset="1" stop-color="#e8281e" stop-opacity=".15"/></radialGradient>'
)
_DARK_SQUARES = "".join(
    f"M{column * _SIDE} {row * _SIDE}h{_SIDE}v{_SIDE}h-{_SIDE}z"
    for row in range(8)
    for column in range(8)
    if (row + column) % 2
)


def draw_board(status: Status, orientation: Colour) -> str:
    step = 1 if orientation is Colour.WHITE else -1
    files, ranks = _FILES[::step], _RANKS[::step]

    def at(square: str) -> str:
        return f'x="{files.index(square[0]) * _SIDE}" y="{ranks.index(square[1]) * _SIDE}"'

    def mark(square: str, paint: str) -> str:
        return f'<rect {at(square)} width="{_SIDE}" height="{_SIDE}" {paint}/>'

    placed = dict(_placement(status.fen))
    drawings = "".join(pieces.DRAWINGS[name] for name in sorted(set(placed.values())))
    layers = [
        f"<title>Chess position: {status.fen}</title><defs>{_CHECK_GLOW}{drawings}</defs>",
        f'<rect width="800" height="800" fill="{_LIGHT}"/>',
        f'<path d="{_DARK_SQUARES}" fill="{_DARK}"/>',
    ]
    if move := status.last_move:
        target = move.castling.king_to if move.castling else move.to_square
        layers += [mark(square, _LAST_MOVE) for square in sorted({move.from_square, target})]
    if status.check_square:
        layers.append(mark(status.check_square, 'fill="url(#check)"'))
    layers.append(_coordinates(files, ranks))
    layers += [f'<use href="#{name}" {at(square)}/>' for square, name in placed.items()]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 800" width="480" height="480" '
        f'role="img">{"".join(layers)}</svg>\n'
    )


def _placement(fen: str) -> Iterator[tuple[str, str]]:
    """Each occupied square with its piece's name."""
    for rank, row in zip(_RANKS, fen.split()[0].split("/"), strict=True):
        column = 0
        for letter in row:
            if letter in pieces.NAMES:
                yield _FILES[column] + rank, pieces.NAMES[letter]
            column += int(letter) if letter.isdigit() else 1


def _coordinates(files: str, ranks: str) -> str:
    """Along the left and bottom edges, each in the colour that its square is not."""
    labels = ""
    for index in range(8):
        on_left, at_bottom = (_LIGHT, _DARK) if index % 2 else (_DARK, _LIGHT)
        labels += f'<text x="4" y="{index * _SIDE + 18}" fill="{on_left}">{ranks[index]}</text>'
        labels += f'<text x="{index * _SIDE + 85}" y="795" fill="{at_bottom}">{files[index]}</text>'
    return f'<g font-family="sans-serif" font-size="17" font-weight="bold">{labels}</g>'
