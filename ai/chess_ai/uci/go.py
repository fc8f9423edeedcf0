"""Reads the `go` command, and turns its clocks into a search's limits."""

import math
from dataclasses import dataclass, field, replace

from chess_ai.engine import scores
from chess_ai.engine.deepening import MAX_DEPTH, PROOF_NODES, SHORT_MATE, UNLIMITED, Limits
from chess_ai.engine.settings import Settings
from chess_ai.engine.timing import allot_time
from chess_rules.inner import quoted

_MATE_PROOF_NODES = 4 * PROOF_NODES  # `go mate` asks for nothing else
_CLOCKS = ("wtime", "btime", "winc", "binc")
_BUDGETS = ("movetime", "depth", "nodes", "mate")
_NUMBERS = (*_CLOCKS, *_BUDGETS, "movestogo")
_KEYWORDS = (*_NUMBERS, "searchmoves", "infinite", "ponder")


@dataclass(slots=True)
class Go:
    """What a `go` says. Each of `numbers` is from 0 to UNLIMITED."""

    numbers: dict[str, int] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    infinite: bool = False
    ponder: bool = False
    warnings: list[str] = field(default_factory=list)

    @property
    def has_limit(self) -> bool:
        return any(name in self.numbers for name in (*_CLOCKS, *_BUDGETS))

    def limits(self, white_to_move: bool, overhead_ms: int) -> Limits:
        """Every limit holds, so the first that is reached ends the search."""
        given, limits = self.numbers, Limits()
        if clock := self._clock(white_to_move):
            clock_ms, increment_ms = clock
            moves_to_go = given.get("movestogo", 0)
            allotted = allot_time(clock_ms - overhead_ms, increment_ms, moves_to_go, Settings())
            limits = Limits(time_ms=allotted.most_ms, target_ms=allotted.target_ms)
        # Pruning can hide a mate from a search of just its own length.
        depth = given.get("depth", 4 * given.get("mate", MAX_DEPTH) + 4)
        mate = min(given.get("mate", 0), MAX_DEPTH)
        proof_nodes = _MATE_PROOF_NODES if mate else PROOF_NODES
        return replace(
            limits,
            depth=scores.clamp(depth, 1, MAX_DEPTH),
            nodes=given.get("nodes", UNLIMITED),
            time_ms=min(limits.time_ms, given.get("movetime", UNLIMITED)),
            mate=mate,
            proof_moves=max(mate, SHORT_MATE),
            proof_nodes=min(proof_nodes, given.get("nodes", UNLIMITED)),
        )

    def _clock(self, white_to_move: bool) -> tuple[int, int] | None:
        """The time left and the increment, in milliseconds."""
        given = self.numbers
        ours, theirs = ("w", "b") if white_to_move else ("b", "w")
        increment_ms = given.get(f"{ours}inc", 0)
        if f"{ours}time" in given:
            return given[f"{ours}time"], increment_ms
        if self.has_limit and not any(name in given for name in _BUDGETS):
            # The GUI is waiting for a move, and this is all that it has said about the pace.
            return given.get(f"{theirs}time", increment_ms), increment_ms
        return None


def parse_go(words: list[str]) -> Go:
    go, keyword = Go(), ""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if keyword in _NUMBERS and word.lower() not in _KEYWORDS:
            keyword = ""  # this word was its value
        elif word.lower() in _KEYWORDS:
            keyword = word.lower()
            go.infinite |= keyword == "infinite"
            go.ponder |= keyword == "ponder"
            if keyword in _NUMBERS:
                number = _parse_number(following)
                if number is None:  # leaving the limit out could make the search endless
                    go.warnings.append(f"{keyword} needs a number, and is taken as 0.")
                go.numbers[keyword] = number or 0
        elif keyword == "searchmoves":
            go.moves.append(word)
        else:
            go.warnings.append(f"Unknown word {quoted(word)} in go.")
    return go


def _parse_number(text: str) -> int | None:
    """Scripts write times as `99.5` or `1e3`, and a GUI's clock can run below zero."""
    try:
        number = float(text)
    except ValueError:
        return None
    return None if math.isnan(number) else int(min(max(number, 0), UNLIMITED))
