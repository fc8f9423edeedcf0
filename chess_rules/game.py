"""The immutable game that everything public is built on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from chess_rules import diagrams
from chess_rules.arguments import is_absent, read_choice, read_integer, read_square
from chess_rules.core import bits, notation
from chess_rules.core.perft import MAX_DEPTH, LeafCounter
from chess_rules.core.record import Record
from chess_rules.declarations import OMITTED, Value, declare
from chess_rules.errors import IllegalMove, InvalidRequest, NoClaim, quoted
from chess_rules.languages import UNSTATED, Language, read_language
from chess_rules.laws import outcome, reasons
from chess_rules.laws.history import (
    check_length,
    history_hint,
    illegal_entry,
    is_standard_start,
    read_list,
    replay,
    retrace,
)
from chess_rules.messages.catalogues import translate
from chess_rules.messages.endings import already_over
from chess_rules.notation.fen import variant_of
from chess_rules.notation.moves import MoveInput
from chess_rules.openings.lookup import Opening, find_opening
from chess_rules.position import Position
from chess_rules.pydantic_support import Check
from chess_rules.values import (
    COLOURS,
    LIMITS,
    Action,
    Colour,
    DrawRules,
    Ending,
    Move,
    Ply,
    Reason,
    ReasonCode,
    Status,
    Validation,
    Variant,
)

_KEYWORDS = ("fen", "history", "start_fen", "moves", "variant", "draw_rules", "ending", "language")
# Every request needs these, and Python 3.11 is slow to look up an enum's member.
_DEFAULT_VARIANT, _DEFAULT_DRAW_RULES = Variant.STANDARD, DrawRules.AUTOMATIC


class Game(Value):
    """A position with its history and rules. Immutable, hashable, picklable and thread-safe.

        start_fen --history--> fen --moves--> the game's position

    The arguments are the members of a game in the HTTP API. Bad ones raise a `ChessError`.

    `language` is that of its messages, and of the SAN that it reads. The games that come from this
    one keep it, but it is no part of their value: equality, `to_dict`, links and PGN ignore it.

    >>> game = Game(moves="f3 e5 g4").play("Qh4")
    >>> print(game.status.termination, game.status.result)
    checkmate 0-1
    """

    __slots__ = (
        "_draw_rules",
        "_ending",
        "_language",
        "_over",
        "_position",
        "_record",
        "_status",
    )

    def __init__(
        self,
        fen: str | None = None,
        *,
        history: Sequence[MoveInput] | str | None = None,
        start_fen: str | None = None,
        moves: Sequence[MoveInput] | str | None = None,
        variant: str | None = None,
        draw_rules: str | None = None,
        ending: Ending | Mapping[str, Any] | None = None,
        language: str | None = None,
    ) -> None:
        self._language = spoken = UNSTATED if language is None else read_language(language)
        rules = _DEFAULT_VARIANT if is_absent(variant) else read_choice(variant, Variant, "variant")
        self._draw_rules = _DEFAULT_DRAW_RULES
        if not is_absent(draw_rules):
            self._draw_rules = read_choice(draw_rules, DrawRules, "draw_rules")
        earlier, later = read_list(history, "history", spoken), read_list(moves, "moves", spoken)
        self._record = replay(start_fen, earlier, fen, rules, spoken)
        self._ending: Ending | None = None
        # These are worked out when first needed. Threads that race store equal values.
        self._status: Status | None = None
        self._position: Position | None = None
        self._over: bool | None = None  # far cheaper than a status, and all that `play` needs
        if not is_absent(ending):
            self._apply_ending(outcome.read_ending(ending), "ending")
        if later:
            self._play_on(later, start_fen)

    @property
    def fen(self) -> str:
        return notation.format_fen(self._record.board)

    @property
    def start_fen(self) -> str:
        return notation.format_fen(self._record.start)

    @property
    def history(self) -> tuple[str, ...]:
        """Every move from `start_fen` to `fen`, in UCI."""
        return tuple(self._record.ucis())

    @property
    def history_san(self) -> tuple[str, ...]:
        return tuple(self._record.sans())

    @property
    def variant(self) -> Variant:
        return variant_of(self._record.board)

    @property
    def draw_rules(self) -> DrawRules:
        return self._draw_rules

    @property
    def ending(self) -> Ending | None:
        return self._ending

    @property
    def language(self) -> str:
        return self._language.code

    @property
    def status(self) -> Status:
        if self._status is None:
            self._status = self._status_with(self._ending)
        return self._status

    @property
    def position(self) -> Position:
        """The pieces on the board, with their attacks, defenders and pins."""
        if self._position is None:
            self._position = Position(self._record.board)
        return self._position

    @property
    def opening(self) -> Opening | None:
        """The last named position that the game passed through, by any order of moves."""
        return find_opening(self._record, self._language)

    def legal_moves(self, square: str | None = None) -> list[Move]:
        """The position's moves, or those from `square`, sorted by UCI; also after a draw."""
        moves = notation.describe_all(self._record.board, origins_of(square))
        return moves if self._language is UNSTATED else list(map(self._language.move, moves))

    def plies(self) -> list[Ply]:
        """Each move of the history with the position after it."""
        local = self._language.move
        return [
            Ply(local(move), notation.format_fen(record.board), outcome.check_square(record.board))
            for record in retrace(self._record)
            if (move := record.last_move())
        ]

    def validate(self, move: MoveInput, *, by: str | None = None) -> Validation:
        """Whether `move` is legal, and if not, why. `by` is the colour known to have sent it."""
        try:
            found = self._find(move, by)
        except IllegalMove as error:
            return Validation(reason=error.reason)
        return Validation(self._language.move(notation.describe(self._record.board.copy(), found)))

    def play(self, move: MoveInput, *, by: str | None = None) -> "Game":
        """The game after `move`. Raises `IllegalMove`, or its subclass `GameOver`."""
        found = self._find(move, by)
        check_length(self._record.length + 1, "history")
        record = self._record.copy()
        record.push(found)
        return game_of(record, self._draw_rules, None, self._language)

    def undo(self, count: int = 1) -> "Game":
        """The game `count` plies earlier, without any ending."""
        played = self._record.length
        if read_integer(count, 0, LIMITS.plies, "count") > played:
            raise InvalidRequest(
                f"`count` is {count}, but the history holds only {played} plies.", field="count"
            )
        return game_of(self._record.before(count), self._draw_rules, None, self._language)

    def at(self, ply: int) -> "Game":
        """The game after its first `ply` moves, without any ending. `at(0)` is its start."""
        played = self._record.length
        return self.undo(played - read_integer(ply, 0, played, "ply"))

    def in_language(self, language: str | None) -> "Game":
        """The same game with another `language`.

        >>> Game().in_language("de").validate("Sf3").move.san
        'Nf3'
        """
        spoken = read_language(language)
        if spoken is self._language:
            return self
        return game_of(self._record, self._draw_rules, self._ending, spoken)

    def end(
        self,
        action: str,
        *,
        by: str | None = None,
        result: str | None = None,
        move: MoveInput | None = None,
    ) -> "Game":
        """The game ended by `resign` or `timeout` (with the loser as `by`), `agree_draw`,
        `claim_draw`, or `adjudicate` (with a `result`). Raises `GameOver` or `NoClaim`.

        A claim may announce the `move` that brings the draw about. It is played first, `by` the
        side that claims.
        """
        ending = outcome.make_ending(action, by, result)
        if move is not None:
            if ending.action is not Action.CLAIM_DRAW:
                raise InvalidRequest('Only the action "claim_draw" takes a `move`.', field="move")
            return self.play(move, by=by).end(action)
        if self.status.over:
            raise GameOver(self)
        ended = game_of(self._record, self._draw_rules, None, self._language)
        ended._apply_ending(ending, "action")
        return ended

    def to_dict(self) -> dict[str, Any]:
        """The `game` object of the API: `Game(**game.to_dict()) == game`."""
        return members_with(self, notation.format_fen(self._record.board), self._record.ucis())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game) or self._record.digest != other._record.digest:
            return False
        return self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(self._record.digest)

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy must read moves as this game does.
        stated = {} if self._language is UNSTATED else {"language": self.language}
        return _unpickle, (self.to_dict() | stated,)

    def __repr__(self) -> str:
        return f"<Game {self.fen!r} after {self._record.length} plies>"

    def __str__(self) -> str:
        return diagram_of(self, Colour.WHITE)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        last = self.status.last_move
        marked = (last.from_square, last.to_square) if last else ()
        return diagrams.as_html(self._record.board, _verdict(self.status), marked)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        described = handler(schema)
        if handler.mode == "validation":  # a game that is sent may leave out any member
            handler.resolve_ref_schema(described).pop("required", None)
        return described

    @classmethod
    def _from_dict(cls, data: Any, check: Check) -> "Game":
        """It takes all that the constructor does, which checks that far better than `check`."""
        if not isinstance(data, Mapping):
            detail = f'A game must be an object, such as {{"moves": ["e4"]}}, not {quoted(data)}.'
            raise InvalidRequest(detail)
        for name in data:
            if name not in _KEYWORDS:
                detail = f"{quoted(name)} is not a member of a game: {', '.join(_KEYWORDS)}."
                raise InvalidRequest(detail)
        return cls(**data)

    def _find(self, move: MoveInput, by: str | None) -> int:
        board, language = self._record.board, self._language
        sender = None if by is None or is_absent(by) else read_choice(by, Colour, "by")
        if self._over is None:
            self._over = bool(
                self._ending or outcome.board_termination(self._record, self._draw_rules)
            )
        if self._over:
            raise GameOver(self)
        pattern = language.reader.parse(move)
        if sender and pattern and sender is not COLOURS[board.turn]:
            raise language.refusal(reasons.wrong_player(board), field="by")
        if not pattern or (found := pattern.find(board)) == bits.NO_MOVE:
            raise language.refusal(reasons.explain(board, move, language.reader), field="move")
        return found

    def _status_with(self, ending: Ending | None) -> Status:
        status = outcome.status_of(self._record, self._draw_rules, ending)
        if self._language is UNSTATED or not status.last_move:
            return status
        return replace(status, last_move=self._language.move(status.last_move))

    def _apply_ending(self, ending: Ending, field: str) -> None:
        """Part of construction: the game has not been handed out yet."""
        if outcome.board_termination(self._record, self._draw_rules):
            return
        try:
            self._status = self._status_with(ending)
        except NoClaim as error:
            error.field = field
            raise
        self._ending = ending

    def _play_on(self, moves: Sequence[object], start_fen: str | None) -> None:
        """Part of construction too."""
        record, language = self._record, self._language
        parse, board = language.reader.parse, record.board
        check_length(record.length + len(moves), "moves")
        before = board.copy()
        for index, move in enumerate(moves):
            # A game has at most 128 captures and pawn moves, which bounds the costly proofs.
            seek_dead = index == 0 or board.halfmove_clock == 0
            if self._ending or outcome.board_termination(record, self._draw_rules, seek_dead):
                hint = history_hint(start_fen, before, moves, language)
                raise GameOver(self, field="moves", index=index, advice=hint)
            pattern = parse(move)
            if not pattern or (found := pattern.find(board)) == bits.NO_MOVE:
                hint = history_hint(start_fen, before, moves, language)
                raise illegal_entry(board, moves, index, "moves", hint, language)
            record.push(found)


declare(
    Game,
    {
        "fen": Annotated[str, "The current position."],
        "history": Annotated[list[str], "Every move from `start_fen`, in UCI."],
        "start_fen": Annotated[str, "Where it is not the standard start.", OMITTED],
        "variant": Annotated[Variant, "Where it is not `standard`.", OMITTED],
        "draw_rules": Annotated[DrawRules, "Where they are not `automatic`.", OMITTED],
        "ending": Annotated[Ending, "Where the board does not show the game's end.", OMITTED],
    },
)


class GameOver(IllegalMove):
    """A move, an ending or a search was asked for in the finished `game`."""

    code = "game_over"
    http_status, title = 409, "The game is over"

    def __init__(
        self, game: Game, *, field: str | None = None, index: int | None = None, advice: str = ""
    ) -> None:
        status = game.status
        assert status.termination, "the game is not over"
        message = already_over(status.result, status.termination)
        detail = f"{message} Take moves back or start a new game.{advice}"
        reason = Reason(ReasonCode.GAME_OVER, translate(message, game.language))
        super().__init__(reason, detail, field=field, index=index)
        self.game = game

    def _particulars(self) -> dict[str, Any]:
        return {"game": self.game.to_dict(), "game_status": self.game.status.to_dict()}


def perft(game: Game, depth: int) -> int:
    """The number of legal move sequences of `depth` plies (0 to 16), ignoring draws.

    >>> perft(Game(), 3)
    8902
    """
    require_game(game)
    if read_integer(depth, 0, MAX_DEPTH, "depth") == 0:
        return 1
    return LeafCounter(game._record.board).count(depth)


def dests(moves: Iterable[Move]) -> dict[str, list[str]]:
    """For each origin among `moves`, the squares that it reaches, as board widgets take them.

    >>> dests(Game().legal_moves("g1"))
    {'g1': ['f3', 'h3']}
    """
    found: dict[str, list[str]] = {}
    for move in moves:
        targets, target = found.setdefault(move.from_square, []), move.to_square
        if target not in targets:
            targets.append(target)
    return found


def members_with(game: Game, fen: str, history: object) -> dict[str, Any]:
    record = game._record
    members = {"fen": fen, "history": history}
    if not is_standard_start(record.start):
        members["start_fen"] = notation.format_fen(record.start)
    if record.board.chess960 or record.board.free:
        members["variant"] = variant_of(record.board)
    if game._draw_rules is not _DEFAULT_DRAW_RULES:
        members["draw_rules"] = game._draw_rules
    if game._ending:
        members["ending"] = game._ending.to_dict()
    return members


def origins_of(square: str | None) -> int:
    return bits.EVERYWHERE if is_absent(square) else bits.bit(read_square(square, "square"))


def diagram_of(game: Game, bottom: Colour) -> str:
    return diagrams.as_text(game._record.board, _verdict(game.status), bottom)


def _verdict(status: Status) -> str:
    return f"{status.result} by {status.termination}".replace("_", " ") if status.over else ""


def require_game(game: object) -> None:
    if not isinstance(game, Game):
        detail = f"`game` must be a `Game`, such as `Game(fen)`, not {quoted(game)}."
        raise InvalidRequest(detail, field="game")


def require_playable(game: Game) -> None:
    """The engine has no bounds checks and takes both kings for granted, and so do stored games."""
    require_game(game)
    if game._record.board.free:
        raise InvalidRequest(
            'The variant "free" is for the rules, pictures and PGN. The AI, rooms and links need '
            '"standard" or "chess960", with both kings.',
            field="variant",
        )


def record_of(game: Game) -> Record:
    """A game's record, for our own packages, which must not change it."""
    return game._record


def language_of(game: Game) -> Language:
    return game._language


def game_of(
    record: Record,
    draw_rules: DrawRules,
    ending: Ending | None = None,
    language: Language = UNSTATED,
) -> Game:
    """A game that takes over `record`. An `ending` must be known to apply."""
    game = Game.__new__(Game)
    game._record, game._draw_rules, game._ending = record, draw_rules, ending
    game._language = language
    game._status = game._position = game._over = None
    return game


def _unpickle(members: dict[str, Any]) -> Game:
    """Stored pickles name this function, so it keeps its name and module."""
    return Game(**members)
