"""Makes tokens into drafts: the tags and main line of each game, before any move is played.

So a bad game never disturbs the search for the next. What people write between games, such as a
title, makes a draft too, which is a note.
"""

import re
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any

from chess_rules.errors import InvalidPgn, quoted
from chess_rules.notation.typography import plain
from chess_rules.notation.words import DOUBLE_FORFEIT, is_prose, moves_in, read_result, read_word
from chess_rules.pgn.text import GUESSED_ENCODING, Window
from chess_rules.pgn.tokens import (
    LINE_COMMENT,
    LOOKAHEAD,
    TAG_OPENING,
    OddComment,
    Run,
    Token,
    find,
    offset_of_move,
    offsets_of_tags,
    tokenise,
)
from chess_rules.pgn.values import PgnError, PgnWarning, PgnWarningCode
from chess_rules.values import LIMITS

MAX_WARNINGS = 20

# Junk can have a token in every character, while real games have one for many moves. So a file may
# take only so many steps: each token costs one, and damage and notes cost more. Its length earns
# some, and so does each token that holds a move or a tag.
_FREE_STEPS, _CHARACTERS_PER_STEP, _EARNED_STEPS = 20_000, 8, 4
_DAMAGE_STEPS, _PROSE_STEPS = 3, 15

_GUESSED = (
    f"This game is in neither UTF-8 nor UTF-16, and was read as {GUESSED_ENCODING}. "
    "If its letters look wrong, name its `encoding`."
)
_RULING_TAGS = frozenset(["fen", "variant", "result", "termination"])
_TEXT_OF_MOVE = itemgetter(0)

# A tag, perhaps without its "[", or a comment, or an attempt at a move, even a split one.
_OPENING = re.compile(
    r"""(?x: [\[{;%] | \w++\ "[^"\n]*+"\] | [0-9]{1,6}+ [.…\ \t]++ (?: \{ | \S\ [a-hx][1-8] )
    | (?: [0-9]{1,6}+ [.…\ \t]++ )?
      (?: (?: [^\s,;{}()$*]{0,12}? [a-h\uff41-\uff48] | \S?[A-H] ) [1-8\uff11-\uff18] (?![0-9])
        | [Oo0] [^\w\s.:] [Oo0] \b ) )"""
)
_NEXT_OPENING = re.compile(rf"\n[^\S\n]*+[\ufeff,]*+{_OPENING.pattern}|{TAG_OPENING}")
_NEXT_TAGS = re.compile(rf"\n[ \t\ufeff]*+{TAG_OPENING}")
_FIRST_MOVE = re.compile(r"\b1\.\s?(?:[a-h♘]|[A-Z](?=[a-h]))[a-h]?[34]")
_BLACKS_FIRST_MOVE = re.compile(r"[\s-]*+\S{0,4}[a-h][56]")
_LATER_MOVE_NUMBER = re.compile(r"([2-9]|[1-9][0-9]{1,5})\.")
_NUMBERED_MOVE = re.compile(r"[0-9]\.++\s?\S{0,3}[a-h][1-8]|[0-9]\.++\s?[O0]-[O0]")
_BLANK_LINE_BEFORE = re.compile(r"\n[^\S\n]*+\n[^\n\w]*+\Z")
_SQUARE = re.compile("[a-h][1-8]")
_BLANK = re.compile(r"[\s\ufeff]*+")
# On the line of the result, and with no moves after it that it might introduce.
_CLOSING_COMMENT = re.compile(
    rf"[^\S\n]*+(?:\{{[^{{}}]{{0,4096}}+\}}(?=[^\S\n]*+(?:[\n\[]|\Z))|{LINE_COMMENT})"
)


class BadGame(Exception):
    def __init__(self, error: PgnError) -> None:
        self.error = error


class Draft:
    """It goes from `start` to `end` in `text`, and `line` is the file's line at its start."""

    def __init__(self, text: str, start: int, line: int) -> None:
        self.text, self.start, self.end, self.line = text, start, start, line
        self.is_game = False
        self.tags: dict[str, str] = {}
        # The value and offset of each tag that bears on the game itself, by its name in lower case.
        self.ruling_tags: dict[str, tuple[str, int]] = {}
        self.movetext_start = start
        self.moves: list[str] = []  # of the main line
        self.runs: list[Token] = []  # the same moves; a word is a run that ends where it starts
        # Where a comment may have swallowed moves: the ply, those moves, and the comment's offset.
        self.doubts: list[tuple[int, tuple[str, ...], int]] = []
        self.result, self.result_offset = "", 0
        self.warnings: list[PgnWarning] = []
        self.fault: PgnError | None = None
        self.plies_before_fault = 0

    def tag(self, name: str) -> tuple[str, int]:
        return self.ruling_tags.get(name, ("", self.result_offset))

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", self.start, offset)

    def offset_of(self, ply: int) -> int:
        for _, run, start, _ in self.runs:
            if ply < len(run):
                return offset_of_move(self.text, start, ply)
            ply -= len(run)
        return self.end

    def warn(self, code: PgnWarningCode, detail: str, offset: int) -> None:
        if len(self.warnings) == MAX_WARNINGS:
            code = PgnWarningCode.MORE_WARNINGS
            detail = f"Only the first {MAX_WARNINGS} warnings of a game are listed."
        if len(self.warnings) <= MAX_WARNINGS:
            self.warnings.append(PgnWarning(code, detail, self.line_at(offset)))

    def refuse(self, detail: str, offset: int) -> None:
        """Notes the first fault in the text. Reading goes on, to find where the game ends."""
        if not self.fault:
            self.fault = self.bad(detail, offset).error
            self.plies_before_fault = len(self.moves)

    def bad(self, detail: str, offset: int, code: str = InvalidPgn.code) -> BadGame:
        return BadGame(PgnError(code, detail, self.line_at(offset)))


def make_drafts(
    window: Window, letters: tuple[str, ...], checkpoint: Callable[[], object]
) -> Iterator[Draft]:
    """All of the file, in order. `letters` are those of the pieces."""
    offset, line, steps_left, wanted = 1, 1, _FREE_STEPS, 2 * LOOKAHEAD
    skipped_line = 0  # of moves in a note that nothing has reported yet
    while offset < len(window.text) or not window.is_whole:
        if len(window.text) - offset < wanted and not window.is_whole:
            window.move(offset, 2 * wanted)
            offset = 1
        draft = Draft(window.text, offset, line)
        parser = _Parser(draft, letters, steps_left)
        parser.read(checkpoint)
        if draft.end + LOOKAHEAD > len(window.text) and not window.is_whole:
            # Reading it again in a far longer window keeps the work linear.
            wanted = 8 * (len(window.text) - offset)
            del draft, parser  # or the text could not grow in place
            continue
        offset, line, wanted = draft.end, draft.line_at(draft.end), 2 * LOOKAHEAD
        steps_left, skipped_line = max(parser.steps_left(), 0), skipped_line or parser.skipped_line
        if draft.is_game and skipped_line:
            detail = "The moves among these words were not read as a game."
            draft.warnings.insert(0, PgnWarning(PgnWarningCode.SKIPPED_TEXT, detail, skipped_line))
            skipped_line = 0
        if (guess := window.first_guess(draft.start, draft.end)) is not None:
            warning = PgnWarning(PgnWarningCode.GUESSED_ENCODING, _GUESSED, draft.line_at(guess))
            draft.warnings.insert(0, warning)
        yield draft
    if skipped_line:
        draft = Draft("", 0, line)
        detail = "These moves are mixed with other words. Put the words in {braces}."
        draft.is_game, draft.fault = True, PgnError(InvalidPgn.code, detail, skipped_line)
        yield draft


def is_lone_letter(word: str, follows_number: bool, letters: tuple[str, ...]) -> bool:
    """ "N" marks a novelty and "D" a diagram, except where either is a piece without its move."""
    return (word == "D" and word in letters) or (word in ("N", "D") and follows_number)


class _Parser:
    """Fills one draft, up to a result, the start of the next game, or the end of the text."""

    def __init__(self, draft: Draft, letters: tuple[str, ...], steps: int) -> None:
        self.skipped_line = 0
        self._draft, self._text, self._letters, self._steps = draft, draft.text, letters, steps
        self._done = self._met_tags = False
        self._previous = ""  # the kind of the last token
        self._nesting = self._variation_offset = self._prose_words = self._tag_characters = 0

    def steps_left(self) -> int:
        return self._steps + (self._draft.end - self._draft.start) // _CHARACTERS_PER_STEP

    def read(self, checkpoint: Callable[[], object]) -> None:
        draft, text = self._draft, self._text
        for kind, value, start, end in tokenise(text, draft.start, len(text), annotations=False):
            checkpoint()
            draft.end = end
            has_begun = draft.tags or draft.moves or self._previous == "number"
            if not has_begun and kind not in ("tags", "odd_comment", "nothing"):
                self._look_for_note(start)
            if not self._done and kind in _TAKERS:
                _TAKERS[kind](self, value, start)
            self._steps -= 1
            if self._steps < 0 and self.steps_left() < 0:
                draft.refuse("This is too damaged to read, from here to the next tags.", start)
                tags = find(_NEXT_TAGS, text, draft.end - 1, len(text))
                self._end_before(max(tags.start(), draft.end) if tags else len(text))
            if self._done:
                break
            self._previous = kind
        else:
            draft.end = len(text)
        if self._nesting:
            draft.refuse('A variation is never closed. Add its ")".', self._variation_offset)
        if draft.moves and draft.tags and not draft.result:
            self._take_double_forfeit()
        draft.is_game = bool(draft.tags) or self._is_game_without_tags()

    def _look_for_note(self, start: int) -> None:
        """If the text at `start` cannot begin a game, the draft ends where one can."""
        text = self._text
        if later := _LATER_MOVE_NUMBER.match(text, start):
            detail = (
                f"These moves start at move {later[1]}. Remove the result before them, "
                "or give the position that they start from in a FEN tag."
            )
            self._draft.refuse(detail, start)
        # A result alone is a game, but among other text it is more likely an ornament.
        if not _OPENING.match(text, start) and not (len(text) < 80 and read_result(text.strip())):
            self._skip_lines(start)

    def _skip_lines(self, start: int) -> None:
        text = self._text
        if opening := find(_NEXT_OPENING, text, start + 1, len(text)):
            self._end_before(opening.start())
        else:  # a long note is taken in parts, so that the window need not hold all of it
            line_end = text.rfind("\n", start, max(len(text) - LOOKAHEAD, 0))
            self._end_before(line_end if line_end > start else len(text))
        self._note_moves(start)

    def _note_moves(self, start: int) -> None:
        self._steps -= _PROSE_STEPS
        if move := find(_FIRST_MOVE, self._text, start, self._draft.end):
            self.skipped_line = self._draft.line_at(move.start())

    def _is_game_without_tags(self) -> bool:
        """A note too may begin with a move."""
        draft, words = self._draft, self._prose_words
        if 2 * words > len(draft.moves) or (words and self._met_tags and not draft.result):
            self._note_moves(draft.start)
            return False
        if draft.moves or draft.result:
            return True
        return bool(draft.fault and find(_FIRST_MOVE, self._text, draft.start, draft.end))

    def _end_before(self, offset: int) -> None:
        self._draft.end, self._done = offset, True

    def _warn(self, code: PgnWarningCode, detail: str, offset: int) -> None:
        self._steps -= _DAMAGE_STEPS
        self._draft.warn(code, detail, offset)

    def _refuse(self, detail: str, offset: int) -> None:
        self._steps -= _DAMAGE_STEPS
        self._draft.refuse(detail, offset)

    def _take_tags(self, run: Run, offset: int) -> None:
        draft, text = self._draft, self._text
        tags = {name: value for name, value, _ in run}
        if draft.tags or len(tags) < len(run):
            for (name, value, _), start in zip(run, offsets_of_tags(text, offset), strict=False):
                if not self._take_tag((name, value), start):
                    return
        elif not self._is_past_tags(offset):
            draft.tags, draft.movetext_start = tags, draft.end
            self._steps += _EARNED_STEPS
            for name in tags:
                if name.lower() in _RULING_TAGS:
                    self._take_ruling_tag(name, tags[name], text.find(f"[{name} ", offset))

    def _take_tag(self, tag: tuple[str, str], offset: int) -> bool:
        """False if it is the next game's."""
        draft, (name, value) = self._draft, tag
        self._steps += _EARNED_STEPS
        if self._is_past_tags(offset):
            return False
        if name in draft.tags and self._opens_next_game(name, value, offset):
            self._end_before(offset)
            return False
        if name in draft.tags:
            detail = f"The tag {name} is given twice. The later one counts."
            self._warn(PgnWarningCode.REPEATED_TAG, detail, offset)
        self._tag_characters += len(value)
        if name not in draft.tags and len(draft.tags) == LIMITS.tags:
            self._refuse(f"A game may have at most {LIMITS.tags} tags.", offset)
        elif self._tag_characters > LIMITS.tag_length:
            self._refuse(f"A game's tags may have at most {LIMITS.tag_length} characters.", offset)
            draft.tags[name] = ""
        else:
            draft.tags[name] = value
            if name.lower() in _RULING_TAGS:
                self._take_ruling_tag(name, value, offset)
        return True

    def _take_careless_tag(self, tag: tuple[str, str], offset: int) -> None:
        if self._take_tag(tag, offset):
            detail = (
                f"The tag {tag[0]} was read as {quoted(tag[1])}. Put its value in straight quotes, "
                "and a backslash before each quote or backslash within it."
            )
            self._warn(PgnWarningCode.BROKEN_TAG, detail, offset)

    def _take_broken_tag(self, tag: tuple[str, str], offset: int) -> None:
        if not self._take_tag(tag, offset):
            return
        name, value = tag
        advice = f'Write it as [{name} "…"].'
        is_last = _BLANK.fullmatch(self._text, self._draft.end)
        if name.lower() == "fen":
            self._refuse(f"The FEN tag is broken. {advice}", offset)
        elif _FIRST_MOVE.search(value) and (is_last or read_result(value.split()[-1])):
            self._refuse(f"The tag {name} is broken and runs into moves. {advice}", offset)
            self._done = True
        else:
            detail = f"The tag {name} is broken, and was read as {quoted(value)}. {advice}"
            self._warn(PgnWarningCode.BROKEN_TAG, detail, offset)

    def _take_ruling_tag(self, name: str, value: str, offset: int) -> None:
        draft, key, value = self._draft, name.lower(), value.strip()
        earlier = draft.ruling_tags.get(key)
        if earlier and earlier[0] not in ("", "*", value) and key != "termination":
            self._refuse(f"The tag {name} is given twice, differently. Remove one.", offset)
        draft.ruling_tags[key] = value, offset

    def _is_past_tags(self, offset: int) -> bool:
        """If so, the tag at `offset` is left for the next game."""
        draft = self._draft
        follows_note = not draft.tags and not _BLANK.fullmatch(self._text, draft.start, offset)
        if draft.moves or self._nesting or follows_note:
            self._met_tags = True
            self._end_before(offset)
        return self._done

    def _opens_next_game(self, name: str, value: str, offset: int) -> bool:
        """Whether a repeated tag shows that the game so far was tags alone."""
        tags = self._draft.tags
        if name == next(reversed(tags)):
            return self._opens_paragraph(offset) and value != tags[name]
        return self._opens_paragraph(offset) or name == next(iter(tags))

    def _opens_paragraph(self, offset: int) -> bool:
        return bool(_BLANK_LINE_BEFORE.search(self._text, max(offset - 80, 0), offset))

    def _take_brackets(self, text: str, offset: int) -> None:
        draft = self._draft
        detail = f'{quoted(text)} is not a tag. Write tags like [White "Name"].'
        if draft.moves or self._nesting or (draft.tags and _SQUARE.search(text)):
            self._refuse(detail, offset)
        elif draft.tags:
            self._warn(PgnWarningCode.BROKEN_TAG, detail, offset)
        else:
            self._skip_lines(offset)

    def _take_moves(self, run: Run, start: int, end: int | None = None) -> None:
        draft = self._draft
        self._steps += 0 if draft.fault else _EARNED_STEPS
        if self._nesting:
            return
        if len(draft.moves) + len(run) > LIMITS.plies:
            self._refuse(f"A game may have at most {LIMITS.plies} plies.", start)
        else:
            draft.moves += map(_TEXT_OF_MOVE, run)
            draft.runs.append(("moves", run, start, end or draft.end))

    def _take_word(self, word: str, offset: int) -> None:
        if self._nesting:
            self._steps += _EARNED_STEPS if _SQUARE.search(word) else 0
            return
        draft, (move, _, result) = self._draft, read_word(word)
        if is_lone_letter(word, self._previous == "number", self._letters):
            move = word
        if is_prose(move):
            if not self._prose_words and self._ends_at_note(offset):
                return
            self._prose_words += 1
            self._steps -= _PROSE_STEPS
        if move:
            self._take_moves([(move, "", "")], offset, offset)
        if result:
            draft.result, draft.result_offset = result, offset
            comment = _CLOSING_COMMENT.match(self._text, draft.end)
            self._end_before(comment.end() if comment else draft.end)

    def _ends_at_note(self, offset: int) -> bool:
        """Whether paragraphs without moves lead from `offset` to the next tags.

        That is how the title of one game follows another that has no result.
        """
        text = self._text
        tags = self._opens_paragraph(offset) and _NEXT_TAGS.search(text, offset, offset + LOOKAHEAD)
        if not tags or _NUMBERED_MOVE.search(text, offset, tags.start()):
            return False
        words = list(moves_in(text[offset : tags.start()]))
        self._steps -= len(words) * _DAMAGE_STEPS
        if 2 * sum(map(is_prose, words)) <= len(words):
            return False
        detail = "The words from here to the next game were passed over."
        self._warn(PgnWarningCode.SKIPPED_TEXT, detail, offset)
        self._end_before(offset)
        return True

    def _take_number(self, number: str, offset: int) -> None:
        draft, text = self._draft, self._text
        opens_line = number == "1." and text[offset - 1] == "\n"
        if not opens_line or not draft.moves or self._nesting or "fen" in draft.ruling_tags:
            return
        if len(draft.moves) == 1 and _BLACKS_FIRST_MOVE.match(text, draft.end):
            return
        if draft.tags:
            self._refuse("The moves start again at 1. End each game with a result.", offset)
        else:
            self._end_before(offset)

    def _take_double_forfeit(self) -> None:
        draft = self._draft
        if draft.moves[-1] == DOUBLE_FORFEIT == plain(draft.tag("result")[0]):
            draft.result, draft.result_offset = draft.moves.pop(), draft.runs.pop()[2]
            draft.plies_before_fault = min(draft.plies_before_fault, len(draft.moves))

    def _take_odd_comment(self, comment: OddComment, offset: int) -> None:
        draft = self._draft
        self._steps -= _PROSE_STEPS
        if not comment.is_closed:
            self._refuse('A comment is never closed. Add its "}".', offset)
        elif comment.has_braces:
            detail = (
                f"The comment {quoted(comment.text)} has a brace inside. "
                'If a "}" is missing from it, moves may have been read as part of it.'
            )
            self._warn(PgnWarningCode.NESTED_COMMENT, detail, offset)
        if comment.doubtful_moves and not self._nesting:
            if len(draft.doubts) < MAX_WARNINGS:
                draft.doubts.append((len(draft.moves), comment.doubtful_moves, offset))
            else:
                self._refuse("Too many comments have braces inside. Remove those.", offset)

    def _take_open(self, _: str, offset: int) -> None:
        if not self._nesting:
            self._variation_offset = offset
        self._nesting += 1

    def _take_close(self, mark: str, offset: int) -> None:
        if self._nesting:
            self._nesting -= 1
        else:
            self._take_stray(mark, offset)

    def _take_stray(self, mark: str, offset: int) -> None:
        self._warn(PgnWarningCode.STRAY_MARK, f"A stray {quoted(mark)} was passed over.", offset)


_TAKERS: dict[str, Callable[[_Parser, Any, int], object]] = {
    "tags": _Parser._take_tags,
    "tag": _Parser._take_tag,
    "careless_tag": _Parser._take_careless_tag,
    "broken_tag": _Parser._take_broken_tag,
    "brackets": _Parser._take_brackets,
    "moves": _Parser._take_moves,
    "word": _Parser._take_word,
    "number": _Parser._take_number,
    "odd_comment": _Parser._take_odd_comment,
    "open": _Parser._take_open,
    "close": _Parser._take_close,
    "stray": _Parser._take_stray,
}
