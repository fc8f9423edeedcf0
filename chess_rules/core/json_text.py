"""Writes the long members of a turn as JSON. None of their texts needs escaping.

By way of `Move.to_dict`, `dests` and `Game.history` they take some 200 objects, which cost more
to make, write and free than the chess does. The tests hold the two ways equal.
"""

from chess_rules.core import bits, notation
from chess_rules.core.board import Board
from chess_rules.core.movegen import MoveList
from chess_rules.core.record import Record

_KIND_BYTES = "".join(notation.KIND_LETTERS).encode()
# Nothing checks a write, so each text is given room for the longest entries that it can have.
_UCI_BYTES = len('"e7e8q",')
_DESTS_BYTES = len('"e2":["e4"],')
_MOVE_BYTES = len(
    '{"from":"e1","to":"c1","uci":"e1c1","san":"O-O-O#","piece":"k",'
    '"castling":{"king_to":"c1","rook_from":"a1","rook_to":"d1"}},'
)  # a capture that promotes and mates is a little shorter


def legal_moves(board: Board, origins: int, letters: dict[int, str] | None) -> tuple[bytes, bytes]:
    """The moves from `origins`, and their `dests`. With `letters`, each has its `local_san`."""
    scratch, found = board.copy(), MoveList()
    count = notation.fill_sorted(found, board, origins)
    moves, dests = _Text(count * _MOVE_BYTES), _Text(count * _DESTS_BYTES)
    moves.add(b"[")
    dests.add(b"{")
    last_origin = last_target = bits.NO_SQUARE
    for index in range(count):
        move = found.moves[index]
        origin, target = bits.origin_of(move), notation.shown_target(move, board.chess960)
        _add_move(moves, scratch, move, letters)
        if origin != last_origin:
            dests.add_square(b'],"' if index else b'"', origin)
            dests.add_square(b'":["', target)
            dests.add(b'"')
        elif target != last_target:  # a pawn's four promotions follow each other
            dests.add_square(b',"', target)
            dests.add(b'"')
        last_origin, last_target = origin, target
    return moves.ended(b"]"), dests.ended(b"]}" if count else b"}")


def history(record: Record) -> bytes:
    """Its moves in UCI."""
    text, chess960 = _Text(record.length * _UCI_BYTES), record.start.chess960
    text.add(b"[")
    for chunk in record.chunks():
        for slot in range(chunk.own_plies()):
            text.add(b'"')
            _add_uci(text, chunk.moves[slot], chess960)
            text.add(b'",')
    return text.ended(b"]")


def _add_move(text: "_Text", board: Board, move: int, letters: dict[int, str] | None) -> None:
    origin, target, flag = bits.origin_of(move), bits.target_of(move), bits.flag_of(move)
    san = notation.format_san(board, move)
    text.add_square(b'{"from":"', origin)
    text.add_square(b'","to":"', notation.shown_target(move, board.chess960))
    text.add(b'","uci":"')
    _add_uci(text, move, board.chess960)
    text.add_ascii(b'","san":"', san)
    text.add_kind(b'","piece":"', bits.kind_of(board.squares[origin]))
    if bits.promotes(move):
        text.add_kind(b'","promotion":"', flag)
    if board.captured_kind(move) != bits.NO_KIND:
        text.add_kind(b'","captured":"', board.captured_kind(move))
        text.add_square(b'","captured_square":"', target ^ 8 if flag == bits.EN_PASSANT else target)
    if flag == bits.CASTLING:
        text.add_square(b'","castling":{"king_to":"', bits.castled_king(origin, target))
        text.add_square(b'","rook_from":"', target)
        text.add_square(b'","rook_to":"', bits.castled_rook(origin, target))
    text.add(b'"}' if flag == bits.CASTLING else b'"')
    if letters is not None:
        text.insert(f',"local_san":"{san.translate(letters)}"'.encode())
    text.add(b"},")


def _add_uci(text: "_Text", move: int, chess960: bool) -> None:
    text.add_square(b"", bits.origin_of(move))
    text.add_square(b"", notation.shown_target(move, chess960))
    if bits.promotes(move):
        text.add_kind(b"", bits.flag_of(move))


class _Text:
    """A list or an object, as it is written. A value follows the fixed text `before` it."""

    def __init__(self, room: int) -> None:
        self._buffer = bytearray(room + len("[]"))
        self._bytes = self._buffer  # a pointer, once compiled
        self._end = 0

    def add(self, fixed: bytes) -> None:
        target, start = self._bytes, self._end
        for index in range(len(fixed)):
            target[start + index] = fixed[index]
        self._end = start + len(fixed)

    def add_square(self, before: bytes, square: int) -> None:
        self.add(before)
        self._add_byte(ord("a") + bits.file_of(square))
        self._add_byte(ord("1") + bits.rank_of(square))

    def add_kind(self, before: bytes, kind: int) -> None:
        self.add(before)
        self._add_byte(_KIND_BYTES[kind])

    def add_ascii(self, before: bytes, text: str) -> None:
        self.add(before)
        for character in text:
            self._add_byte(ord(character))

    def insert(self, content: bytes) -> None:
        """For what has no bound, and so brings its own room."""
        self._buffer[self._end : self._end] = content
        self._bytes = self._buffer
        self._end += len(content)

    def ended(self, closing: bytes) -> bytes:
        if self._bytes[self._end - 1] == ord(","):
            self._end -= 1
        self.add(closing)
        return bytes(self._bytes[: self._end])

    def _add_byte(self, byte: int) -> None:
        self._bytes[self._end] = byte
        self._end += 1
