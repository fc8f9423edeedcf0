"""Writes positions and moves: FEN, UCI, SAN and the public `Move`."""

from chess_rules.core import attacks, bits, movegen
from chess_rules.core.board import Board
from chess_rules.core.move import Castling, Move
from chess_rules.core.movegen import MoveList

SQUARE_NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
KIND_LETTERS = ("p", "n", "b", "r", "q", "k")
PIECE_LETTERS = "PpNnBbRrQqKk"

_SAN_LETTERS = ("", "N", "B", "R", "Q", "K")
_FEN_BYTES = PIECE_LETTERS.encode()
_NO_PLACEMENT = b"/" * (64 + 7)  # as long as any can be
_PIECE_MOVES = tuple(letter + square for letter in _SAN_LETTERS for square in SQUARE_NAMES)
# By the low twelve bits of a move. A long history then shares its strings.
_COORDINATES = tuple(origin + target for target in SQUARE_NAMES for origin in SQUARE_NAMES)


def format_fen(board: Board) -> str:
    turn = "w" if board.turn == bits.WHITE else "b"
    en_passant = SQUARE_NAMES[board.passed_square] if board.en_passant_takers else "-"
    clock = min(board.halfmove_clock, bits.MAX_COUNTER)
    number = min(board.fullmove_number, bits.MAX_COUNTER)
    return f"{_placement(board)} {turn} {_castling(board)} {en_passant} {clock} {number}"


def _placement(board: Board) -> str:
    text, end = bytearray(_NO_PLACEMENT), 0
    for rank in range(7, -1, -1):
        gap = 0
        for square in range(rank * 8, rank * 8 + 8):
            piece = board.squares[square]
            if piece == bits.EMPTY:
                gap += 1
                text[end] = ord("0") + gap
                continue
            end += gap > 0
            text[end] = _FEN_BYTES[piece]
            end, gap = end + 1, 0
        end += (gap > 0) + 1  # which leaves a slash
    return text[: end - 1].decode("ascii")


def _castling(board: Board) -> str:
    """X-FEN: K or Q for the outermost rook of a wing, and the file for an inner one."""
    if not board.castling:
        return "-"
    text = ""
    for colour in range(2):
        corner = bits.relative(0, colour)
        rooks = board.pieces(bits.ROOK, colour) & bits.RANK_1 << corner
        for square in range(corner + 7, corner - 1, -1):
            if not board.castling & bits.bit(square):
                continue
            if square > board.king(colour):
                letter = "k" if rooks >> square == 1 else SQUARE_NAMES[square][0]
            else:
                letter = "q" if bits.lowest(rooks) == square else SQUARE_NAMES[square][0]
            text += letter.upper() if colour == bits.WHITE else letter
    return text


def shown_target(move: int, chess960: bool) -> int:
    """The target that callers see: standard castling names the king's square, not the rook's."""
    if bits.flag_of(move) == bits.CASTLING and not chess960:
        return bits.castled_king(bits.origin_of(move), bits.target_of(move))
    return bits.target_of(move)


def format_uci(move: int, chess960: bool) -> str:
    text = _COORDINATES[bits.move_of(bits.origin_of(move), shown_target(move, chess960), 0)]
    return text + KIND_LETTERS[bits.flag_of(move)] if bits.promotes(move) else text


def format_san(board: Board, move: int) -> str:
    """The move is made and unmade on `board`, which no other thread may be reading."""
    origin, target = bits.origin_of(move), bits.target_of(move)
    kind = bits.kind_of(board.squares[origin])
    capture = "" if board.captured_kind(move) == bits.NO_KIND else "x"
    if bits.flag_of(move) == bits.CASTLING:
        text = "O-O" if target > origin else "O-O-O"
    elif kind != bits.PAWN:
        text, rivalry = _PIECE_MOVES[kind * 64 + target], _disambiguation(board, move)
        if rivalry or capture:
            text = f"{_SAN_LETTERS[kind]}{rivalry}{capture}{SQUARE_NAMES[target]}"
    else:
        text = SQUARE_NAMES[target]
        if capture:
            text = f"{SQUARE_NAMES[origin][0]}x{text}"
        if bits.promotes(move):
            text = f"{text}={_SAN_LETTERS[bits.flag_of(move)]}"
    if _may_give_check(board, move):
        board.make(move)
        if board.checkers:
            text += "+" if movegen.count_moves(board) else "#"
        board.unmake(move)
    return text


def _may_give_check(board: Board, move: int) -> bool:
    """A plain move checks only from its target, or by leaving a line to the king."""
    origin, target = bits.origin_of(move), bits.target_of(move)
    kings = board.pieces(bits.KING, board.turn ^ 1)
    if not kings:
        return False
    if bits.flag_of(move) != bits.PLAIN or attacks.LINE[bits.lowest(kings) * 64 + origin]:
        return True
    if bits.kind_of(board.squares[origin]) == bits.PAWN:
        return attacks.PAWN[board.turn * 64 + target] & kings != 0
    return attacks.of_piece(board.squares[origin], target, board.occupied()) & kings != 0


def _disambiguation(board: Board, move: int) -> str:
    """As much of the origin as tells this move from a like piece's legal move to that target."""
    origin, target = bits.origin_of(move), bits.target_of(move)
    piece = board.squares[origin]
    alike = board.kinds[bits.kind_of(piece)] & board.colours[board.turn] & ~bits.bit(origin)
    alike &= attacks.of_piece(piece, target, board.occupied())
    if not alike:
        return ""
    rivals = 0
    for other in movegen.legal_moves(board, alike):
        if bits.target_of(other) == target:
            rivals |= bits.bit(bits.origin_of(other))
    if not rivals:
        return ""
    if not rivals & bits.FILE_A << bits.file_of(origin):
        return SQUARE_NAMES[origin][0]
    if not rivals & bits.RANK_1 << bits.rank_of(origin) * 8:
        return SQUARE_NAMES[origin][1]
    return SQUARE_NAMES[origin]


def describe(board: Board, move: int) -> Move:
    """A legal move as callers see it. It uses `board` as `format_san` does."""
    origin, target, flag = bits.origin_of(move), bits.target_of(move), bits.flag_of(move)
    described = Move.__new__(Move)
    described._from_square = SQUARE_NAMES[origin]
    described._to_square = SQUARE_NAMES[shown_target(move, board.chess960)]
    described._uci = format_uci(move, board.chess960)
    described._san = format_san(board, move)
    described._piece = KIND_LETTERS[bits.kind_of(board.squares[origin])]
    described._promotion = KIND_LETTERS[flag] if bits.promotes(move) else None
    described._captured = described._captured_square = described._castling = None
    captured = board.captured_kind(move)
    if captured != bits.NO_KIND:
        described._captured = KIND_LETTERS[captured]
        described._captured_square = SQUARE_NAMES[target ^ 8 if flag == bits.EN_PASSANT else target]
    elif flag == bits.CASTLING:
        king_to, rook_to = bits.castled_king(origin, target), bits.castled_rook(origin, target)
        described._castling = Castling(
            SQUARE_NAMES[king_to], SQUARE_NAMES[target], SQUARE_NAMES[rook_to]
        )
    return described


def describe_all(board: Board, origins: int) -> list[Move]:
    """The legal moves from `origins`, in the order of their UCI text."""
    scratch, found = board.copy(), MoveList()
    count = fill_sorted(found, board, origins)
    return [describe(scratch, found.moves[index]) for index in range(count)]


def sorted_moves(board: Board, origins: int) -> list[int]:
    """The moves of `describe_all`, as the core writes them."""
    found = MoveList()
    return [found.moves[index] for index in range(fill_sorted(found, board, origins))]


def fill_sorted(found: MoveList, board: Board, origins: int) -> int:
    """Generates file by file, so that an insertion sort has little left to do."""
    count = 0
    for file in range(8):
        on_file = origins & bits.FILE_A << file
        count = movegen.generate(board, bits.ALL_MOVES, on_file, found.moves, count)
    for index in range(1, count):
        move, place = found.moves[index], index
        order = _uci_order(move, board.chess960)
        while place and _uci_order(found.moves[place - 1], board.chess960) > order:
            found.moves[place] = found.moves[place - 1]
            place -= 1
        found.moves[place] = move
    return count


def _uci_order(move: int, chess960: bool) -> int:
    origin, target = bits.origin_of(move), shown_target(move, chess960)
    order = (bits.file_of(origin) * 8 + bits.rank_of(origin)) * 64
    order += bits.file_of(target) * 8 + bits.rank_of(target)
    letter = _FEN_BYTES[bits.piece_of(bits.flag_of(move), bits.BLACK)] if bits.promotes(move) else 0
    return order * 128 + letter


def square_names(squares: int) -> tuple[str, ...]:
    """The names of a bitboard's squares, in alphabetical order."""
    names = []
    for file in range(8):
        on_file = squares & bits.FILE_A << file
        while on_file:
            names.append(SQUARE_NAMES[bits.lowest(on_file)])
            on_file &= on_file - 1
    return tuple(names)
