"""Makes a draft into a `Game`: where it starts, its main line, and how it ends."""

import re

from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.record import Record
from chess_rules.errors import ChessError, IllegalMove, ImpossiblePosition, quoted
from chess_rules.game import Game, game_of
from chess_rules.languages import UNSTATED, Language
from chess_rules.laws.history import read_start
from chess_rules.laws.outcome import board_termination, ended_by
from chess_rules.laws.reasons import explain
from chess_rules.nodes import NO_NULL_MOVE
from chess_rules.notation.fen import Setup, parse_fen
from chess_rules.notation.words import NULL_MOVES, is_unusual_result, read_result
from chess_rules.pgn.drafts import BadGame, Draft
from chess_rules.pgn.values import PgnWarningCode
from chess_rules.values import Action, Colour, DrawRules, Ending, Result, Termination, Variant

TIME_FORFEIT = "Time forfeit"
VARIANT_TAGS = {Variant.CHESS960: "Chess960", Variant.FREE: "Free"}

# Variants are compared in lower case, with letters and digits alone.
_CHESS960 = re.compile(r"(chess)?960|fisc?herr?andom(chess)?|frc|freestyle(chess)?|wildfr")
_STANDARD = re.compile(
    r"(standard|normal|regular|classic|classical|orthodox|fromposition|setup|thematic"
    r"|bullet|lightning|blitz|rapid|untimed|correspondence)?(chess)?"
)
# The standard rules from another start, which is not Chess960 however much it looks like it.
_OTHER_STARTS = re.compile(
    r"wild([0-578]|8a)|nocastle|(shuffle|handicap|[a-z]{0,20}odds)(chess|game)?"
)
_TIME_FORFEIT = re.compile(r"time[ _-]?forfeit", re.IGNORECASE)
_NOT_IN_A_NAME = re.compile(r"[\W_]+")
_MAX_NAME_LENGTH = 255
_LOSERS = {
    Result.WHITE_WINS: (Colour.BLACK,),
    Result.BLACK_WINS: (Colour.WHITE,),
    Result.DRAW: (Colour.WHITE, Colour.BLACK),
}
_ADJUDICATIONS = {result: Ending(Action.ADJUDICATE, result=result) for result in _LOSERS}
_BOARD_RESULTS = (Termination.CHECKMATE, Termination.STALEMATE)


def make_game(draft: Draft, language: Language) -> tuple[Game, list[Language]]:
    """The game, and the languages whose letters give its main line. Raises `BadGame`."""
    if draft.fault and not draft.plies_before_fault:
        raise BadGame(draft.fault)
    start = _start(draft)
    record, letters = _main_line(draft, start, language), [language]
    if language.reader is not UNSTATED.reader:
        english = _main_line(draft, start, UNSTATED)
        if english.length > record.length:
            record, letters = english, [UNSTATED]
        elif english.digest == record.digest:
            letters.append(UNSTATED)
        elif english.length == len(draft.moves):
            pairs = enumerate(zip(record.moves, english.moves, strict=True))
            warn_of_letters(
                draft, language, draft.offset_of(next(n for n, (a, b) in pairs if a != b))
            )
    _settle_doubts(draft, start, letters[0])
    if record.length < (draft.plies_before_fault if draft.fault else len(draft.moves)):
        detail = why_not(record.board, draft.moves[record.length], letters[0])
        raise draft.bad(detail, draft.offset_of(record.length), IllegalMove.code)
    if draft.fault:
        raise BadGame(draft.fault)
    game = _with_result(record, draft)
    return game if language is UNSTATED else game.in_language(language.code), letters


def why_not(board: Board, move: str, language: Language) -> str:
    why = NO_NULL_MOVE
    if move not in NULL_MOVES:
        why = language.detail(explain(board, move, language.reader))
    number = f"{board.fullmove_number}{'...' if board.turn else '.'}"
    return f"Move {number} {quoted(move)} cannot be played. {why}"


def warn_of_letters(draft: Draft, language: Language, offset: int) -> None:
    detail = (
        f'The moves were read with the letters of "{language.code}". In English they are other '
        "moves, which are legal too. Name no language to read those."
    )
    draft.warn(PgnWarningCode.AMBIGUOUS_LETTERS, detail, offset)


def is_standard_variant(variant: str) -> bool:
    """Whether a `Variant` tag names chess by the standard rules."""
    name = _simplified(variant)
    return bool(_STANDARD.fullmatch(name) or _OTHER_STARTS.fullmatch(name))


def _main_line(draft: Draft, start: Board, language: Language) -> Record:
    """As far as it is legal."""
    record = Record(start)
    record.extend(map(language.reader.parse_short_text, draft.moves))
    return record


def _settle_doubts(draft: Draft, start: Board, language: Language) -> None:
    """Moves that a comment took in are surely its own only if the game has no place for them."""
    for ply, moves, offset in draft.doubts:
        other = [*draft.moves[:ply], *moves, *draft.moves[ply:]]
        if Record(start).extend(map(language.reader.parse_short_text, other)) == len(other):
            detail = (
                f"This comment has braces inside, so {quoted(moves[0])} may be part of it or a "
                "move of the game. Leave one pair of braces."
            )
            raise draft.bad(detail, offset)


def _start(draft: Draft) -> Board:
    if "variant" not in draft.ruling_tags and "fen" not in draft.ruling_tags:
        return read_start(None, Variant.STANDARD)
    tag, offset = draft.tag("variant")
    if not (variant := _variant_named(tag)):
        detail = f"The variant {quoted(tag)} is not supported; standard chess and Chess960 are."
        raise draft.bad(detail, offset)
    fen, offset = draft.tag("fen")
    try:
        board, corrected = _corrected(fen, variant)
        may_be_chess960 = corrected and not board.free and _STANDARD.fullmatch(_simplified(tag))
        if may_be_chess960 and _suggests_chess960(setup := parse_fen(fen)):
            as_chess960 = _corrected(fen, Variant.CHESS960)
            if (
                board.castling.bit_count()
                < as_chess960[0].castling.bit_count()
                == len(setup.castling)
            ):
                board, corrected = as_chess960
    except ChessError as error:
        raise draft.bad(f"The FEN tag is wrong. {error.detail}", offset, error.code) from None
    if corrected:
        detail = (
            "The FEN tag has castling rights or an en passant square that its position cannot "
            f'have. It was read as "{corrected}".'
        )
        draft.warn(PgnWarningCode.FEN_CORRECTED, detail, offset)
    return board


def _variant_named(tag: str) -> Variant | None:
    if is_standard_variant(tag):
        return Variant.STANDARD
    name = _simplified(tag)
    if _CHESS960.fullmatch(name):
        return Variant.CHESS960
    return Variant.FREE if name == Variant.FREE else None


def _corrected(fen: str, variant: Variant) -> tuple[Board, str | None]:
    """The position, which is `free` if it lacks a king, and its FEN if that had to lose a right."""
    try:
        return read_start(fen, variant), None
    except ImpossiblePosition as error:
        if error.suggested_fen:
            return read_start(error.suggested_fen, variant), error.suggested_fen
        if variant is Variant.FREE or not parse_fen(fen).lacks_a_king:
            raise
        return _corrected(fen, Variant.FREE)


def _suggests_chess960(setup: Setup) -> bool:
    """Castling rights named by files, or two like armies on their first two ranks."""
    if not set(setup.castling) <= set("KQkq"):
        return True
    kinds = list(map(bits.kind_of, setup.pieces))
    pawns, officers = kinds[8:16] + kinds[48:56], kinds[:8] + kinds[56:]
    return set(pawns) == {bits.PAWN} and bits.NO_KIND not in officers


def _with_result(record: Record, draft: Draft) -> Game:
    """The game that takes over `record`, and ends as the file says wherever the board allows."""
    result, rules = _result(draft), DrawRules.FIDE
    if not result:
        return game_of(record, rules)
    if termination := board_termination(record, rules):
        game = game_of(record, rules)
        if game.status.result is result:
            return game
        ends_it = termination in _BOARD_RESULTS
        detail = (
            f"The result is given as {result}, but the position is {game.status.result} by "
            f"{termination.replace('_', ' ')}. "
            + ("The position counts." if ends_it else 'The game has `draw_rules` "off".')
        )
        draft.warn(PgnWarningCode.RESULT_CONFLICT, detail, _result_offset(draft))
        if ends_it:
            return game
        rules = DrawRules.OFF
    if _TIME_FORFEIT.fullmatch(draft.tag("termination")[0]):
        for loser in _LOSERS[result]:
            timeout = Ending(Action.TIMEOUT, by=loser)
            if ended_by(timeout, record, rules)[1] is result:
                return game_of(record, rules, timeout)
    return game_of(record, rules, _ADJUDICATIONS[result])


def _result(draft: Draft) -> Result | None:
    tagged = draft.tag("result")[0][:_MAX_NAME_LENGTH]
    if tagged == draft.result and tagged in _LOSERS:
        return read_result(tagged)
    results = {read_result(tagged), read_result(draft.result)} - {None, Result.UNDECIDED}
    if len(results) > 1:
        detail = (
            f"The Result tag says {read_result(tagged)} but the moves end in "
            f"{read_result(draft.result)}. Correct one."
        )
        raise draft.bad(detail, draft.result_offset)
    if results:
        return results.pop()
    if unusual := next(filter(is_unusual_result, (draft.result, tagged)), None):
        detail = f"A game cannot hold the result {quoted(unusual)}, so it was given no ending."
        draft.warn(PgnWarningCode.UNUSUAL_RESULT, detail, _result_offset(draft))
    return None


def _result_offset(draft: Draft) -> int:
    return draft.result_offset or draft.tag("result")[1]


def _simplified(name: str) -> str:
    return _NOT_IN_A_NAME.sub("", name[:_MAX_NAME_LENGTH].lower())
