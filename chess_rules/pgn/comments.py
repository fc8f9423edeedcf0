"""A comment's text, and the commands in it that give a clock or an evaluation."""

import re
from functools import lru_cache

# In all of one game. A longer comment is never kept, so only enough to show that is copied.
MAX_COMMENT_CHARACTERS = 1_000_000

# The most that the commands below can say.
MAX_CLOCK_MS = 10_000 * 3_600_000 - 1
MAX_SCORE_CP = 99_999_999
MAX_MATE = 999_999

# What the comment after a move gives its node: `comment`, `clock_ms`, `score_cp` and `mate`.
Remarks = tuple[str | None, int | None, int | None, int | None]
NO_REMARKS: Remarks = (None, None, None, None)

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")

_CACHED_LENGTH = 24  # a clock alone, of which a file has the same few thousand again and again
_STRETCH_LENGTH = 4096
_STRETCH = re.compile(rf"\S.{{0,{_STRETCH_LENGTH}}}\S*", re.DOTALL)
_CLOCK_COMMAND = re.compile(
    r"\[%clk\s++([0-9]{1,4}+):([0-5]?[0-9]):([0-5]?[0-9](?:\.[0-9]{1,9}+)?)\s*+\]"
)
# A depth may follow the comma. A whole number before one is left in the comment, because some
# programs mean centipawns by it and others pawns.
_EVAL_COMMAND = re.compile(
    r"\[%eval\s++(?:\#([+-]?[0-9]{1,6}+)|([+-]?(?:[0-9]{0,6}+\.[0-9]{1,20}+|[0-9]{1,6}+(?!,))))"
    r"(?:,[0-9]++)?\s*+\]"
)
# As servers write after every move, and worth reading in one step.
_COMMANDS_ALONE = re.compile(rf"\s*+(?:{_EVAL_COMMAND.pattern})?\s*+{_CLOCK_COMMAND.pattern}\s*+")


def tidy(text: str) -> str:
    """The text on one line, with single spaces and no control characters."""
    if len(text) <= _STRETCH_LENGTH and text.isprintable():
        return " ".join(text.split())
    # A stretch at a time, since the words of a huge comment take twenty times its memory.
    stretches = (CONTROL_CHARACTERS.sub(" ", each[0]) for each in _STRETCH.finditer(text))
    return " ".join(filter(None, (" ".join(each.split()) for each in stretches)))


def parse_comment(text: str) -> Remarks:
    """The first clock and the first evaluation are lifted out of the text."""
    return _cached_remarks(text) if len(text) <= _CACHED_LENGTH else _remarks(text)


def _remarks(text: str) -> Remarks:
    if alone := _COMMANDS_ALONE.fullmatch(text):
        moves, pawns, *clock = alone.groups()
        score = _score_cp(pawns) if pawns else None
        return None, _clock_ms(*clock), score, int(moves) if moves else None
    text, clock_ms, score_cp, mate = tidy(text), None, None, None
    while "[%" in text:
        if clock_ms is None and (found := _CLOCK_COMMAND.search(text)):
            clock_ms = _clock_ms(*found.groups())
        elif score_cp is None and mate is None and (found := _EVAL_COMMAND.search(text)):
            mate = int(found[1]) if found[1] else None
            score_cp = _score_cp(found[2]) if found[2] else None
        else:
            break
        text = f"{text[: found.start()].rstrip()} {text[found.end() :].lstrip()}".strip()
    return text or None, clock_ms, score_cp, mate


_cached_remarks = lru_cache(maxsize=8192)(_remarks)


def format_commands(clock_ms: int | None, score_cp: int | None, mate: int | None) -> list[str]:
    commands = []
    if mate is not None:
        commands.append(f"[%eval #{mate}]")
    elif score_cp is not None:
        commands.append(f"[%eval {score_cp / 100:.2f}]")
    if clock_ms is not None:
        minutes, ms = divmod(clock_ms, 60_000)
        seconds = f"{ms / 1000:06.3f}".rstrip("0").rstrip(".")
        commands.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds}]")
    return commands


def _clock_ms(hours: str, minutes: str, seconds: str) -> int:
    return int(hours) * 3_600_000 + int(minutes) * 60_000 + int(float(seconds) * 1000 + 0.001)


def _score_cp(pawns: str) -> int:
    return max(-MAX_SCORE_CP, min(round(float(pawns) * 100), MAX_SCORE_CP))
