"""The options that a GUI can set: how each is declared, and how `setoption` is read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from chess_ai.opponent.levels import LEVELS, read_elo
from chess_ai.values import LIMITS
from chess_rules import InvalidRequest
from chess_rules.inner import quoted, read_integer


@dataclass(frozen=True, slots=True)
class Options:
    hash_mib: int = 16
    threads: int = 1
    ponder: bool = False
    level: int = 0
    lines: int = 1
    seed: int = 0
    overhead_ms: int = 15  # what a move may lose in pipes and in the GUI
    chess960: bool = False
    limits_strength: bool = False
    elo: int = LEVELS[LIMITS.default_level - 1].elo

    @property
    def rating(self) -> int | None:
        """What to play at, or None for full strength on the clock."""
        if self.limits_strength:
            return read_elo(LIMITS.default_level, self.elo)
        return read_elo(self.level, None) if self.level else None


@dataclass(frozen=True, slots=True)
class _Spin:
    name: str
    member: str
    lowest: int
    highest: int

    def describe(self, default: int) -> str:
        return f"type spin default {default} min {self.lowest} max {self.highest}"

    def read(self, text: str) -> int:
        number = int(text) if re.fullmatch(r"[+-]?[0-9]{1,18}", text) else None
        return read_integer(number, self.lowest, self.highest, self.name)


@dataclass(frozen=True, slots=True)
class _Check:
    name: str
    member: str

    def describe(self, default: bool) -> str:
        return f"type check default {str(default).lower()}"

    def read(self, text: str) -> bool:
        if text.lower() not in ("true", "false"):
            raise InvalidRequest(f"{self.name} must be true or false.")
        return text.lower() == "true"


_DECLARED = (
    _Spin("Hash", "hash_mib", 1, 4096),
    _Spin("Threads", "threads", 1, 128),
    _Check("Ponder", "ponder"),
    _Spin("Level", "level", 0, len(LEVELS)),
    _Spin("MultiPV", "lines", 1, 64),
    _Spin("Seed", "seed", 0, LIMITS.seed),
    _Spin("Move Overhead", "overhead_ms", 0, 10_000),
    _Check("UCI_Chess960", "chess960"),
    _Check("UCI_LimitStrength", "limits_strength"),
    _Spin("UCI_Elo", "elo", LIMITS.min_elo, LIMITS.max_elo),
)
_SETTING = re.compile(r"name (?P<name>.+?)(?: value ?(?P<value>.*))?", re.IGNORECASE)


def declarations() -> Iterator[str]:
    for option in _DECLARED:
        yield f"option name {option.name} {option.describe(getattr(Options(), option.member))}"


def parse_setting(words: list[str]) -> dict[str, Any]:
    """The member of `Options` that the words after `setoption` name, and its new value."""
    setting = _SETTING.fullmatch(" ".join(words))
    if not setting:
        raise InvalidRequest('Give "setoption name NAME value VALUE".')
    for option in _DECLARED:
        if option.name.lower() == setting["name"].lower():
            return {option.member: option.read(setting["value"] or "")}
    raise InvalidRequest(f"Unknown option {quoted(setting['name'])}.")
