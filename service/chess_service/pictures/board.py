"""Draws a position. No text of the caller's goes into it, and it refers to no file or font."""

import math
from collections.abc import Iterable, Iterator

from chess_rules import Colour, Game, InvalidRequest, Move, Status, Variant
from chess_service.pictures import pieces, png
from chess_service.pictures.glyphs import GLYPHS
from chess_service.pictures.options import DEFAULT_SIZE, Options, read_options
from chess_service.pictures.placements import whole_fen

_SIDE = 100  # of a square, as the pieces are drawn
_FILES = "abcdefgh"
_RANKS = "87654321"

# The play page's colours and arrow.
_LIGHT = "#ece7d5"
_DARK = "#7f9f8a"
_LAST_MOVE = 'fill="#f2cd4b" opacity=".5"'
_CHECK_GLOW = (
    '<radialGradient id="check"><stop offset=".3" stop-color="#e8281e"/>'
    '<stop offset="1" stop-color="#e8281e" stop-opacity=".15"/></radialGradient>'
)
_ARROW = 'fill="#ee8a0c" fill-opacity=".85"'
_HALF_SHAFT, _HALF_HEAD, _HEAD_LENGTH, _TAIL_GAP = 9, 27, 42, 30
_RING = 'r="45" fill="none" stroke="#1f6fd0" stroke-width="7" stroke-opacity=".85"'

_DARK_SQUARES = "".join(
    f"M{column * _SIDE} {row * _SIDE}h{_SIDE}v{_SIDE}h-{_SIDE}z"
    for row in range(8)
    for column in range(8)
    if (row + column) % 2
)


def board_svg(
    game: Game | str,
    *,
    orientation: Colour | str = Colour.WHITE,
    size: int = DEFAULT_SIZE,
    arrows: str | Iterable[str | Move] = (),
    marks: str | Iterable[str] = (),
) -> str:
    """The game's position as an SVG document, with its last move and any check shown.

    `orientation` is the side at the bottom, and `size` the width in pixels. An arrow is two
    squares, such as "e2e4", or a `Move`. A mark is a ring round a square. In place of a game it
    takes a FEN or its first field alone, with or without kings.
    """
    if isinstance(game, str):
        game = Game(whole_fen(game), variant=Variant.FREE)
    if not isinstance(game, Game):
        raise InvalidRequest("`game` must be a `Game` or a FEN.", field="game")
    return _draw(game.status, read_options(orientation, size, arrows, marks))


def board_png(
    game: Game | str,
    *,
    orientation: Colour | str = Colour.WHITE,
    size: int = DEFAULT_SIZE,
    arrows: str | Iterable[str | Move] = (),
    marks: str | Iterable[str] = (),
) -> bytes:
    """What `board_svg` draws, as a PNG file. Other threads wait while it is made."""
    return png.rasterise(
        board_svg(game, orientation=orientation, size=size, arrows=arrows, marks=marks)
    )


def _draw(status: Status, options: Options) -> str:
    step = 1 if options.orientation is Colour.WHITE else -1
    files, ranks = _FILES[::step], _RANKS[::step]

    def corner(square: str) -> tuple[int, int]:
        return files.index(square[0]) * _SIDE, ranks.index(square[1]) * _SIDE

    def centre(square: str) -> tuple[int, int]:
        x, y = corner(square)
        return x + _SIDE // 2, y + _SIDE // 2

    def at(square: str) -> str:
        return 'x="{}" y="{}"'.format(*corner(square))

    def painted(square: str, paint: str) -> str:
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
        layers += [painted(square, _LAST_MOVE) for square in sorted({move.from_square, target})]
    if status.check_square:
        layers.append(painted(status.check_square, 'fill="url(#check)"'))
    layers.append(_coordinates(files, ranks))
    layers += [
        '<circle cx="{}" cy="{}" {}/>'.format(*centre(each), _RING) for each in options.marks
    ]
    layers += [f'<use href="#{name}" {at(square)}/>' for square, name in placed.items()]
    layers += [_arrow(centre(origin), centre(target)) for origin, target in options.arrows]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 800" '
        f'width="{options.size}" height="{options.size}" role="img">{"".join(layers)}</svg>\n'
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

    def label(character: str, x: int, y: int, colour: str) -> str:
        return f'<path d="{GLYPHS[character]}" transform="translate({x} {y})" stroke="{colour}"/>'

    labels = ""
    for index in range(8):
        on_left, at_bottom = (_LIGHT, _DARK) if index % 2 else (_DARK, _LIGHT)
        labels += label(ranks[index], 5, index * _SIDE + 18, on_left)
        labels += label(files[index], index * _SIDE + 87, 793, at_bottom)
    pen = 'fill="none" stroke-width="2.3" stroke-linecap="round" stroke-linejoin="round"'
    return f"<g {pen}>{labels}</g>"


def _arrow(tail: tuple[int, int], tip: tuple[int, int]) -> str:
    """Drawn pointing to the right, and then turned."""
    across, down = tip[0] - tail[0], tip[1] - tail[1]
    length = round(math.hypot(across, down))
    neck = length - _HEAD_LENGTH
    side = [(_TAIL_GAP, _HALF_SHAFT), (neck, _HALF_SHAFT), (neck, _HALF_HEAD)]
    outline = [*side, (length, 0), *((x, -y) for x, y in reversed(side))]
    points = " ".join(f"{x},{y}" for x, y in outline)
    turn = f"translate({tail[0]} {tail[1]}) rotate({math.degrees(math.atan2(down, across)):.2f})"
    return f'<polygon points="{points}" transform="{turn}" {_ARROW}/>'
