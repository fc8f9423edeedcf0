"""Recognises the motifs that one move makes or uses. Each needs its shape, and then its fruit."""

from collections.abc import Iterator

from chess_ai.coach.motifs import geometry
from chess_ai.coach.motifs.course import Course, Sighting
from chess_ai.coach.motifs.geometry import Alignment, is_threat, kind_on, squares_in, worth_cp
from chess_ai.coach.values import MotifName
from chess_ai.engine import exchange
from chess_rules.inner import Board, attacks, bits, movegen, record_of


def hanging_piece(course: Course, ply: int) -> Iterator[Sighting]:
    """The victim and its taker. To take back a piece that has just taken its equal is a trade."""
    board, taker, victim = course.boards[ply], course.origin(ply), course.target(ply)
    if ply or course.mates or board.captured_kind(course.moves[ply]) in (bits.PAWN, bits.NO_KIND):
        return
    if geometry.defenders(board, victim, gone=bits.bit(taker)):
        return
    record = record_of(course.game)
    if record.length and bits.target_of(last := record.moves[-1]) == victim:
        earlier = record_of(course.game.undo()).board
        if exchange.value_cp(earlier.captured_kind(last)) >= worth_cp(board, victim):
            return
    yield Sighting(MotifName.HANGING_PIECE, ply, (victim, taker))


def fork(course: Course, ply: int) -> Iterator[Sighting]:
    """The forking piece, and its targets from the dearest down."""
    board, forker = course.boards[ply + 1], course.target(ply)
    if course.mates or bits.flag_of(course.moves[ply]) == bits.CASTLING:
        return
    attacked = geometry.victims(board, forker) & ~board.pieces(bits.PAWN, board.turn)
    targets = [square for square in squares_in(attacked) if is_threat(board, forker, square)]
    if len(targets) < 2:
        return
    if course.target(ply + 1) == forker:  # to take it must cost more than it is worth
        works = course.pays(ply + 2, since=ply + 1) and course.target(ply + 2) == forker
    else:
        works = course.bears_fruit(ply) or any(
            course.origin(later) == forker
            and course.target(later) in targets
            and course.pays(later, since=ply)
            for later in range(ply + 2, len(course.moves), 2)
        )
    if works:
        targets.sort(key=lambda each: -worth_cp(board, each))
        yield Sighting(MotifName.FORK, ply, (forker, *targets))


def pin_that_holds(course: Course, ply: int) -> Iterator[Sighting]:
    """The pinning piece, the pinned one and the one behind. It can neither flee nor block."""
    board, earlier = course.boards[ply + 1], set(geometry.pins(course.boards[ply], course.winner))
    for pin in geometry.pins(board, course.winner):
        if kind_on(board, pin.front) == bits.PAWN:
            continue
        if course.mates:
            works = _could_block(board, pin)
        else:
            is_hit = geometry.victims(board, course.target(ply)) & bits.bit(pin.front)
            matters = kind_on(board, pin.back) == bits.KING or pin not in earlier or bool(is_hit)
            works = matters and _costs_a_piece(course, ply, pin)
        if works:
            yield Sighting(MotifName.PIN, ply, pin)


def _could_block(board: Board, pin: Alignment) -> bool:
    """Whether the pinned piece reaches a square between its king and a piece that checks it."""
    if bits.count(board.checkers) != 1 or kind_on(board, pin.back) != bits.KING:
        return False
    gap = attacks.between(bits.lowest(board.checkers), pin.back)
    return bool(geometry.reach(board, pin.front) & gap)


def _costs_a_piece(course: Course, ply: int, pin: Alignment) -> bool:
    """The pinned piece stays and is won, or it leaves and the one behind is."""
    if (fall := course.fall_of(pin.front, ply)) and pin.ray & bits.bit(course.target(fall)):
        return True
    return course.origin(ply + 1) == pin.front and course.wins_next(ply, pin.slider, pin.back)


def pin_that_disarms(course: Course, ply: int) -> Iterator[Sighting]:
    """The same three, and a piece of the winner's that the pinned one would like to take."""
    board = course.boards[ply + 1]
    if not (course.mates or course.pays(ply, since=ply) or course.bears_fruit(ply)):
        return
    for pin in geometry.pins(board, course.winner):
        for prey in squares_in(geometry.victims(board, pin.front) & ~pin.ray):
            is_taken_anyway = course.target(ply + 1) == prey and course.origin(ply + 1) != pin.front
            if not is_taken_anyway and _would_spoil(course, ply, pin, prey):
                yield Sighting(MotifName.PIN, ply, (*pin, prey))


def _would_spoil(course: Course, ply: int, pin: Alignment, prey: int) -> bool:
    """Whether it would undo the line if the pinned piece were free to take `prey`."""
    board, has_moved = course.boards[ply + 1], prey == course.target(ply)
    is_tempting = is_threat(board, pin.front, prey)
    if kind_on(board, pin.back) != bits.KING:
        is_snatched = has_moved and not course.mates and course.pays(ply, since=ply)
        return is_snatched and is_tempting and worth_cp(board, pin.back) > worth_cp(board, prey)
    if board.checkers & bits.bit(prey):
        return is_tempting or course.mates
    if has_moved or prey == course.origin(ply + 2):
        return is_tempting
    is_dear = kind_on(board, prey) != bits.PAWN and 2 * worth_cp(board, prey) >= course.gain_cp
    return is_tempting and is_dear and not board.checkers and not course.mates


def skewer(course: Course, ply: int) -> Iterator[Sighting]:
    """The attacker, the piece that steps aside, and the one behind it."""
    board = course.boards[ply + 1]
    if course.mates:
        return
    for line in geometry.alignments(board, course.winner):
        if (
            worth_cp(board, line.front) >= worth_cp(board, line.back)
            and is_threat(board, line.slider, line.front)
            and course.origin(ply + 1) == line.front
            and course.wins_next(ply, line.slider, line.back)
        ):
            yield Sighting(MotifName.SKEWER, ply, line)


def double_check(course: Course, ply: int) -> Iterator[Sighting]:
    """The king, and the two pieces that check it."""
    board = course.boards[ply + 1]
    if bits.several(board.checkers) and _check_pays(course, ply):
        pieces = (board.king(board.turn), *squares_in(board.checkers))
        yield Sighting(MotifName.DOUBLE_CHECK, ply, pieces)


def discovered_attack(course: Course, ply: int) -> Iterator[Sighting]:
    """The piece that is uncovered, its target, and the piece that has moved out of the way."""
    board, mover = course.boards[ply + 1], course.target(ply)
    if bits.flag_of(course.moves[ply]) == bits.CASTLING:
        return
    for slider in geometry.sliders(board, course.winner):
        for target in squares_in(geometry.victims(board, slider) if slider != mover else 0):
            is_uncovered = attacks.between(slider, target) & bits.bit(course.origin(ply))
            if is_uncovered and _discovery_works(course, ply, slider, target):
                yield Sighting(MotifName.DISCOVERED_ATTACK, ply, (slider, target, mover))


def _discovery_works(course: Course, ply: int, slider: int, target: int) -> bool:
    """The target is taken, or saving it leaves the piece that moved a free hand."""
    board = course.boards[ply + 1]
    if kind_on(board, target) == bits.KING:
        return not bits.several(board.checkers) and _check_pays(course, ply)
    strikes = (course.origin(ply + 2), course.target(ply + 2)) == (slider, target)
    if course.mates:
        return strikes
    if kind_on(board, target) == bits.PAWN:
        return strikes and course.pays(ply + 2, since=ply)
    if strikes:
        return course.bears_fruit(ply)
    is_pressing = is_threat(board, slider, target) and course.target(ply + 1) != slider
    return is_pressing and _mover_profits(course, ply)


def _check_pays(course: Course, ply: int) -> bool:
    return course.mates or course.bears_fruit(ply) or _mover_profits(course, ply)


def _mover_profits(course: Course, ply: int) -> bool:
    """The piece that moved gets away with a capture that would have failed, or makes one next."""
    board, mover = course.boards[ply + 1], course.target(ply)
    if course.target(ply + 1) == mover:
        return False
    if course.pays(ply, since=ply) and board.attackers(mover, board.turn, board.occupied()):
        return True
    return course.origin(ply + 2) == mover and course.pays(ply + 2, since=ply + 1)


def trapped_piece(course: Course, ply: int) -> Iterator[Sighting]:
    """The piece, and those that attack it. One that is pinned is not trapped."""
    before, board = course.boards[ply], course.boards[ply + 1]
    if course.mates or board.checkers:
        return
    pinned = {pin.front for pin in geometry.pins(board, course.winner)}
    for prey in squares_in(geometry.men(board, board.turn) & ~board.pieces(bits.PAWN, board.turn)):
        attackers = _threats_to(board, prey)
        if (
            attackers
            and prey not in pinned
            and not _threats_to(before, prey)
            and (course.target(ply + 1) not in attackers or course.origin(ply + 1) == prey)
            and course.fall_of(prey, ply) is not None
            and all(
                geometry.exchange_cp(board, move) < 0
                for move in movegen.legal_moves(board, bits.bit(prey))
            )
        ):
            yield Sighting(MotifName.TRAPPED_PIECE, ply, (prey, *attackers))


def _threats_to(board: Board, prey: int) -> list[int]:
    enemy = bits.colour_of(board.piece_at(prey)) ^ 1
    attackers = squares_in(board.attackers(prey, enemy, board.occupied()))
    return [attacker for attacker in attackers if is_threat(board, attacker, prey)]


def removes_defender(course: Course, ply: int) -> Iterator[Sighting]:
    """The defender, and the square that it guarded. It is taken, lured away or driven off."""
    if ply + 2 >= len(course.moves):
        return
    board, blow, square = course.boards[ply], course.moves[ply + 2], course.target(ply + 2)
    is_mate = course.mates and ply + 3 == len(course.moves)
    if square in (course.target(ply), course.target(ply + 1)):
        return
    if not is_mate and (course.mates or not course.pays(ply + 2, since=ply)):
        return
    # The same blow must have been there at once, and have failed.
    if blow not in movegen.legal_moves(board) or geometry.exchange_cp(board, blow) > 0:
        return
    struck, later = geometry.after(board, blow), course.boards[ply + 3]
    guards = struck.attackers(square, struck.turn, struck.occupied())
    if is_mate:
        guards &= ~struck.pieces(bits.KING, struck.turn)
    is_lured = course.target(ply + 1) == course.target(ply)
    is_driven = geometry.victims(course.boards[ply + 1], course.target(ply))
    remaining = later.attackers(square, later.turn, later.occupied())
    for guard in squares_in(guards):
        has_left = course.origin(ply + 1) == guard and not remaining & bits.bit(
            course.target(ply + 1)
        )
        if guard == course.target(ply) or (has_left and (is_lured or is_driven & bits.bit(guard))):
            yield Sighting(MotifName.REMOVES_DEFENDER, ply, (guard, square))


def promotion(course: Course, ply: int) -> Iterator[Sighting]:
    """The new piece. If it is taken at once, that must cost the other side more than a pawn."""
    is_kept = course.target(ply + 1) != course.target(ply)
    if bits.promotes(course.moves[ply]) and (is_kept or course.pays(ply + 2, since=ply)):
        yield Sighting(MotifName.PROMOTION, ply, (course.target(ply),))


# Where one move has several motifs, the first is the one that a teacher would name.
TACTICS = (
    double_check,
    fork,
    skewer,
    discovered_attack,
    pin_that_holds,
    trapped_piece,
    removes_defender,
    hanging_piece,
    promotion,
)
