"""Names a motif, and says how it works.

The sentence follows one that gives the line's first move. It does not say "you", so it serves for
either side's move.
"""

from chess_ai.coach.motifs.course import Course, Sighting
from chess_ai.coach.motifs.geometry import kind_on
from chess_ai.coach.values import MotifName
from chess_ai.engine.variations import describe_moves
from chess_rules.inner import Message, bits, line, notation, say, wording


def sentence_of(course: Course, sighting: Sighting) -> Message:
    name, ply, squares = sighting
    moves = line(move.san for move in describe_moves(course.boards[0], course.moves[: ply + 1]))
    if name is MotifName.HANGING_PIECE:
        victim = wording.name_piece(course.boards[ply], squares[0])
        return say("{Piece} is hanging: nothing defends it.", piece=victim)
    if name is MotifName.REMOVES_DEFENDER:
        parts = _guard(course, sighting)
        if ply:
            return say(
                "The moves {line} remove a defender: {defender} was guarding {target}.",
                line=moves,
                **parts,
            )
        return say("This removes a defender: {defender} was guarding {target}.", **parts)
    if name is MotifName.TRAPPED_PIECE:
        piece = wording.name_piece(course.boards[ply + 1], squares[0])
        if ply:
            return say(
                "After {line}, {piece} is trapped: it is attacked, and has no safe square.",
                line=moves,
                piece=piece,
            )
        return say("{Piece} is then trapped: it is attacked, and has no safe square.", piece=piece)
    motif = _described(course, sighting)
    if ply:
        # Translators: `motif` is such as "a fork: the knight on c7 attacks…".
        return say("The moves {line} lead to {motif}.", line=moves, motif=motif)
    if name is MotifName.PIN and squares[0] != course.target(ply):
        return say("This uses {motif}.", motif=motif)
    return say("This is {motif}.", motif=motif)


def _guard(course: Course, sighting: Sighting) -> dict[str, str]:
    board, (defender, square) = course.boards[sighting.ply], sighting.pieces
    target = (
        say("the square {square}", square=notation.SQUARE_NAMES[square])
        if board.piece_at(square) == bits.EMPTY
        else wording.name_piece(board, square)
    )
    return {"defender": wording.name_piece(board, defender), "target": target}


def _described(course: Course, sighting: Sighting) -> Message:
    board = course.boards[sighting.ply + 1]
    match sighting.name, [wording.name_piece(board, square) for square in sighting.pieces]:
        case MotifName.FORK, [piece, *targets]:
            return say(
                "a fork: {piece} attacks {targets} at once",
                piece=piece,
                targets=wording.join(targets),
            )
        case MotifName.PIN, [piece, front, back]:
            return say(
                "a pin: {front} cannot step aside without exposing {back} to {piece}",
                front=front,
                back=back,
                piece=piece,
            )
        case MotifName.PIN, [piece, front, back, _]:
            return say(
                "a pin: {front} cannot take on {square} without exposing {back} to {piece}",
                front=front,
                square=notation.SQUARE_NAMES[sighting.pieces[-1]],
                back=back,
                piece=piece,
            )
        case MotifName.SKEWER, [piece, front, back]:
            return say(
                "a skewer: when {front} steps aside, {piece} can take {back} behind it",
                front=front,
                back=back,
                piece=piece,
            )
        case MotifName.DISCOVERED_ATTACK, [piece, target, _]:
            return say(
                "a discovered attack: the way is now clear for {piece} to attack {target}",
                piece=piece,
                target=target,
            )
        case MotifName.DOUBLE_CHECK, [_, *checkers]:
            return say(
                "a double check: {pieces} both give check, so only a king move could help",
                pieces=wording.join(checkers),
            )
        case MotifName.BACK_RANK_MATE, [king, _]:
            return say("a back-rank mate: {king} is shut in behind its own pieces", king=king)
        case MotifName.SMOTHERED_MATE, [king, _]:
            return say("a smothered mate: {king} is boxed in by its own pieces", king=king)
        case _:
            piece = wording.count_kind(kind_on(board, sighting.pieces[0]), 1)
            return say(
                "a promotion: the pawn reaches the last rank, and becomes {piece}", piece=piece
            )
