"""The drawings of the pieces, for the play page and the board's pictures alike.

Each fills a square of 100 units. Both colours share the shapes and differ in paint alone.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class _Shape:
    """SVG path data: `parts` are painted in order, and `lines` engraved on top."""

    parts: tuple[str, ...]
    lines: str = ""
    seams: str = ""  # where parts meet, which a dark outline does not show on a black piece


@dataclass(frozen=True, slots=True)
class _Paint:
    lit: str
    shaded: str
    outline: str
    engraving: str


def _ball(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:g} {y}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0z"


def _ring(top: float, width: float) -> str:
    return f"M{50 - width / 2:g} {top}h{width}a3.5 3.5 0 0 1 0 7h-{width}a3.5 3.5 0 0 1 0-7z"


def _foot(width: float) -> str:
    return f"M{50 - width / 2:g} 89v-4a7 7 0 0 1 7-7h{width - 14}a7 7 0 0 1 7 7v4z"


_SHAPES = {
    "p": _Shape(
        (
            "M42 50c0 13-4 21-11 28h38c-7-7-11-15-11-28z",
            _ball(50, 32.5, 12.5),
            _ring(43.5, 22),
            _foot(50),
        ),
        seams="M34 78h32M43 50.5h14",
    ),
    "n": _Shape(
        (
            "M30 78c0-11 6-17 13-23 4-3.5 6-7 6-11-3 4-8 6-13 7-4 1-5 6-9 8-3 1.5-6 .5-9-1.5"
            "-4-2.5-6-6-3.5-10.5 3-5.5 9-11 12-18 2-4.5 5-8 9.5-10l-.5-9.5"
            "c5.5 1 9.5 4 12 7.5 23 0 34 22 28 61z",
            _foot(58),
        ),
        lines="M34 33.5l3.5-2.5M21.5 49.5l.5-.8M54 25c11 5 16 20 14.5 44",
        seams="M33 78h39",
    ),
    "b": _Shape(
        (
            "M42 65c0 6-4 10-10 13h36c-6-3-10-7-10-13z",
            "M50 18c10 7 19 16 19 27 0 7-4 12-9 15H40c-5-3-9-8-9-15 0-11 9-20 19-27z",
            _ball(50, 14, 5),
            _ring(59.5, 26),
            _foot(54),
        ),
        lines="M58 31l-9 14",
        seams="M35 78h30M41 59.5h18",
    ),
    "r": _Shape(
        (
            "M35 40h30l3.5 32h-37z",
            "M26 16h11.5v8.5h7V16h11v8.5h7V16H74v17l-9 8H35l-9-8z",
            _ring(71, 39),
            _foot(58),
        ),
        seams="M31 78h38M35 71h30M38 41h24",
    ),
    "q": _Shape(
        (
            "M30 71c-2-12-9-26-15-40l18 17-1.5-27L44 45l6-28 6 28 12.5-24L67 48l18-17"
            "c-6 14-13 28-15 40z",
            _ball(14, 28, 4.8),
            _ball(31, 17.5, 4.8),
            _ball(50, 13.5, 4.8),
            _ball(69, 17.5, 4.8),
            _ball(86, 28, 4.8),
            _ring(71, 41),
            _foot(60),
        ),
        lines="M34 62.5c10-3.5 22-3.5 32 0",
        seams="M30 78h40M33 71h34",
    ),
    "k": _Shape(
        (
            "M46.5 6.5h7v6.5H60v7h-6.5v11h-7V20H40v-7h6.5z",
            "M50 28c6 0 9.5 4 9.5 9L50 58l-9.5-21c0-5 3.5-9 9.5-9z",
            "M30 71c-2-8-15-13-15-25 0-8 6-13 14-13 10 0 17 8 21 18 4-10 11-18 21-18 8 0 14 5 14 13"
            " 0 12-13 17-15 25z",
            _ring(71, 41),
            _foot(60),
        ),
        lines="M34 63.5c10-3.5 22-3.5 32 0",
        seams="M30 78h40M33 71h34M41.5 39c3.5 3.5 6.5 8 8.5 13 2-5 5-9.5 8.5-13",
    ),
}
_WHITE = _Paint(lit="#ffffff", shaded="#e4dccb", outline="#2a2622", engraving="#2a2622")
_BLACK = _Paint(lit="#57534f", shaded="#242220", outline="#121110", engraving="#cfc9bf")

# A piece is its letter in FEN, and its name is for files and ids, where case may not count.
NAMES = {letter: f"b{letter}" for letter in _SHAPES} | {
    letter.upper(): f"w{letter}" for letter in _SHAPES
}


def _group(piece: str) -> str:
    shape, name = _SHAPES[piece.lower()], NAMES[piece]
    paint = _WHITE if piece.isupper() else _BLACK
    gradient = (
        f'<linearGradient id="{name}-paint" gradientUnits="userSpaceOnUse" x1="35" x2="75">'
        f'<stop stop-color="{paint.lit}"/><stop offset="1" stop-color="{paint.shaded}"/>'
        "</linearGradient>"
    )
    paths = "".join(f'<path d="{part}"/>' for part in shape.parts)
    engraved = f'fill="none" stroke="{paint.engraving}"'
    if shape.lines:
        paths += f'<path d="{shape.lines}" {engraved}/>'
    if paint is _BLACK:
        paths += f'<path d="{shape.seams}" {engraved} stroke-width="2" opacity=".75"/>'
    return (
        f'{gradient}<g id="{name}" fill="url(#{name}-paint)" stroke="{paint.outline}" '
        f'stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{paths}</g>'
    )


# For each name, SVG elements among which the piece is the group with that id.
DRAWINGS = {name: _group(piece) for piece, name in NAMES.items()}
