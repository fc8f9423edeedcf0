"""A comment's text, and the commands in it that give a clock or an evaluation."""

import re
from functools import lru_cache

from chess_rules.nodes import MAX_SCORE_CP, PgnNode

# What the comment after a move gives its node: `comment`, `clock_ms`, `score_cp`, `mate`, `depth`.
Remarks = tuple[str | None, int | None, int | None, int | None, int | None]

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")

_CACHED_LENGTH = 24  # a clock alone, of which a file has the same few thousand again and again
_STRETCH_LENGTH = 4096
_STRETCH = re.compile(rf"\S.{{0,{_STRETCH_LENGTH}}}\S*", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_CLOCK = re.compile(r"\[%clk\s++([0-9]{1,4}+):([0-5]?[0-9]):([0-5]?[0-9](?:\.[0-9]{1,9}+)?)\s*+\]")
# A depth may follow the comma. A whole number before one is left in the comment, because some
# programs mean centipawns by it and others pawns.
_EVAL = re.compile(
    r"\[%eval\s++(?:\#([+-]?[0-9]{1,6}+)|([+-]?(?:[0-9]{0,6}+\.[0-9]{1,20}+|[0-9]{1,6}+(?!,))))"
    r"(?:,\s?([0-9]{1,6}+))?\s*+\]"
)
# As servers write after every move, and worth reading in one step.
_COMMANDS_ALONE = re.compile(rf"\s*+(?:{_EVAL.pattern})?\s*+{_CLOCK.pattern}\s*+")


def tidy(text: str) -> str:
    """With single spaces, a blank line between paragraphs, and no other control character."""
    if len(text) <= _STRETCH_LENGTH and text.isprintable():
        return " ".join(text.split())
    return "\n\n".join(filter(None, map(_on_one_line, _BLANK_LINE.split(text))))


def _on_one_line(text: str) -> str:
    # A stretch at a time, since the words of a huge comment take twenty times its memory.
    stretches = (CONTROL_CHARACTERS.sub(" ", each[0]) for each in _STRETCH.finditer(text))
    return " ".join(filter(None, (" ".join(each.split()) for each in stretches)))


def parse_comment(text: str) -> Remarks:
    """The first clock and the first evaluation are lifted out of the text."""
    return _cached_remarks(text) if len(text) <= _CACHED_LENGTH else _remarks(text)


def _remarks(text: str) -> Remarks:
    if alone := _COMMANDS_ALONE.fullmatch(text):
        moves, pawns, depth, hours, minutes, seconds = alone.groups()
        return None, _clock_ms(hours, minutes, seconds), *_evaluation(moves, pawns, depth)
    text, clock, evaluation = tidy(text), None, None
    while "[%" in text:
        if not clock and (clock := _CLOCK.search(text)):
            start, end = clock.span()
        elif not evaluation and (evaluation := _EVAL.search(text)):
            start, end = evaluation.span()
        else:
            break
        text = tidy(f"{text[:start]} {text[end:]}")
    clock_ms = _clock_ms(*clock.groups()) if clock else None
    return text or None, clock_ms, *_evaluation(*evaluation.groups() if evaluation else ())


_cached_remarks = lru_cache(maxsize=8192)(_remarks)


def _clock_ms(hours: str, minutes: str, seconds: str) -> int:
    return int(hours) * 3_600_000 + int(minutes) * 60_000 + int(float(seconds) * 1000 + 0.001)


def _evaluation(
    moves: str = "", pawns: str = "", depth: str = ""
) -> tuple[int | None, int | None, int | None]:
    score_cp = max(-MAX_SCORE_CP, min(round(float(pawns) * 100), MAX_SCORE_CP)) if pawns else None
    return score_cp, int(moves) if moves else None, int(depth) if depth else None


def format_commands(node: PgnNode) -> list[str]:
    commands, depth = [], "" if node.depth is None else f",{node.depth}"
    if node.mate is not None:
        commands.append(f"[%eval #{node.mate}{depth}]")
    elif node.score_cp is not None:
        commands.append(f"[%eval {node.score_cp / 100:.2f}{depth}]")
    if node.clock_ms is not None:
        minutes, ms = divmod(node.clock_ms, 60_000)
        seconds = f"{ms / 1000:06.3f}".rstrip("0").rstrip(".")
        commands.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds}]")
    return commands
