"""Gathers tokens into games. It keeps tags and main lines, and hands the rest to an `Outline`."""

import re
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any

from chess_rules.errors import InvalidPgn, quoted
from chess_rules.languages import Language
from chess_rules.notation.typography import plain
from chess_rules.pgn import prose
from chess_rules.pgn.braces import OddComment
from chess_rules.pgn.drafts import MAX_WARNINGS, Draft
from chess_rules.pgn.outline import Outline
from chess_rules.pgn.tokens import MAX_TAG_CHARACTERS, Kind, Run, Tokeniser, offsets_of_tags
from chess_rules.pgn.values import MAX_NAG, PgnError, PgnWarning, PgnWarningCode
from chess_rules.pgn.window import LOOKAHEAD, Window
from chess_rules.pgn.words import DOUBLE_FORFEIT, is_prose, read_result, read_word
from chess_rules.values import LIMITS

MAX_TAGS = 1000

_RULING_TAGS = frozenset(["fen", "variant", "result", "termination"])
_LATER_MOVE_NUMBER = re.compile(r"([2-9]|[1-9][0-9]{1,5})\.")
_BLACKS_FIRST_MOVE = re.compile(r"[\s-]*+\S{0,4}[a-h][56]")
# On the line of the result, and with no moves after it that it might introduce.
_CLOSING_COMMENT = re.compile(r"[^\S\n]*+\{([^{}]{0,4096}+)\}(?=[^\S\n]*+(?:[\n\[]|\Z))")
_SQUARE = re.compile("[a-h][1-8]")
_TEXT_OF_MOVE = itemgetter(0)


def parse_games(
    window: Window, annotations: bool, language: Language, checkpoint: Callable[[], object] | None
) -> Iterator[tuple[Draft, Outline | None]]:
    """A game's offsets hold until the next game is asked for."""
    tokens = Tokeniser(window)
    skipped_line = 0  # of moves in prose that nothing has reported yet
    is_first = True
    while True:
        tokens.offset = window.forget(tokens.offset)
        parser = _Parser(tokens, annotations, language)
        parser.read(is_first, checkpoint)
        skipped_line = skipped_line or parser.skipped_line
        if parser.found_a_game:
            if skipped_line:
                detail = "The moves among these words were not read as a game."
                skipped = PgnWarning(PgnWarningCode.SKIPPED_TEXT, detail, skipped_line)
                parser.draft.warnings.insert(0, skipped)
            skipped_line, is_first = 0, False
            yield parser.draft, parser.outline
        if parser.at_end:
            break
    if skipped_line:
        draft = Draft(window, language)
        detail = "These moves are mixed with other words. Put the words in {braces}."
        draft.fault = PgnError(InvalidPgn.code, detail, skipped_line)
        yield draft, None


class _Parser:
    """Reads up to a result, the start of the next game, or the end of the file."""

    def __init__(self, tokens: Tokeniser, annotations: bool, language: Language) -> None:
        self.draft = Draft(tokens.window, language)
        self.outline = Outline(self.draft) if annotations else None
        self.found_a_game = self.at_end = False
        self.skipped_line = 0
        self._tokens, self._window = tokens, tokens.window
        self._done = self._met_tags = False
        self._previous: Kind | None = None
        self._depth = self._variation_offset = self._prose_words = 0
        self._room_for_tags = MAX_TAG_CHARACTERS

    def read(self, is_first: bool, checkpoint: Callable[[], object] | None) -> None:
        tokens, draft, start = self._tokens, self.draft, self._tokens.offset
        while not self._done:
            if checkpoint:
                checkpoint()
            has_begun = draft.tags or draft.moves or self._depth or self._previous is Kind.NUMBER
            if not has_begun and self._skip_prose(is_first):
                return
            kind, value, offset = tokens.next()
            _TAKERS[kind](self, value, offset)
            self._previous = kind
        if self._depth:
            draft.refuse('A variation is never closed. Add its ")".', self._variation_offset)
        if not draft.result and draft.moves and draft.tags:
            self._take_double_forfeit()
        self.found_a_game = bool(draft.tags) or self._is_game_without_tags(start)

    def _skip_prose(self, is_first: bool) -> bool:
        """Passes over some lines that cannot begin a game. False if there are none."""
        window, tokens, began = self._window, self._tokens, self._tokens.offset
        if window.text.startswith("\n\n[", began):  # as between most games
            return False
        while tokens.offset - began < LOOKAHEAD:  # and then lets the window forget them
            start = prose.next_words(window, tokens.offset)
            if prose.may_open_a_game(window.text, start):
                break
            # A result alone is a game, but among other text it is more likely an ornament.
            if is_first and start + LOOKAHEAD > len(window.text):
                is_first = False
                if self._previous is None and read_result(window.text[start:].strip()):
                    break
            self._skip_line(start)
        else:
            return True
        if tokens.offset == began and (later := _LATER_MOVE_NUMBER.match(window.text, start)):
            detail = (
                f"These moves start at move {later[1]}. Remove the result before them, "
                "or give the position that they start from in a FEN tag."
            )
            self.draft.refuse(detail, start)
        return tokens.offset > began

    def _skip_line(self, start: int) -> None:
        self._tokens.offset = prose.end_of_line(self._window, start + 1)
        self._note_skipped(start)

    def _note_skipped(self, start: int) -> None:
        move = prose.FIRST_MOVE.search(self._window.text, start, self._tokens.offset)
        if move and not self.skipped_line:
            self.skipped_line = self._window.line_at(move.start())

    def _is_game_without_tags(self, start: int) -> bool:
        """A note too may begin with a move."""
        draft, words = self.draft, self._prose_words
        if 2 * words > len(draft.moves) or (words and self._met_tags and not draft.result):
            self._note_skipped(start)
            return False
        if draft.moves or draft.result:
            return True
        return bool(
            draft.fault and prose.FIRST_MOVE.search(self._window.text, start, self._tokens.offset)
        )

    def _end_before(self, offset: int) -> None:
        self._tokens.offset, self._done = offset, True

    def _take_end(self, _: str, offset: int) -> None:
        self._done = self.at_end = True

    def _take_tags(self, run: Run, offset: int) -> None:
        if self._is_past_tags(offset):
            return
        draft, text = self.draft, self._window.text
        tags = {name: value for name, value, _ in run}
        if not draft.tags and len(tags) == len(run):
            draft.tags = tags
            for name in tags:
                if name.lower() in _RULING_TAGS:
                    self._take_ruling_tag(name, tags[name], text.find(f"[{name} ", offset))
            return
        for (name, value, _), start in zip(run, offsets_of_tags(text, offset), strict=False):
            if not self._take_tag(name, value, start):
                self._end_before(start)
                return

    def _take_lone_tag(self, tag: tuple[str, str], offset: int) -> None:
        if not self._is_past_tags(offset) and not self._take_tag(*tag, offset):
            self._end_before(offset)

    def _take_careless_tag(self, tag: tuple[str, str], offset: int) -> None:
        self._take_lone_tag(tag, offset)
        if not self._done:
            detail = (
                f"The tag {tag[0]} was read as {quoted(tag[1])}. Put its value in straight quotes, "
                "and a backslash before each quote or backslash within it."
            )
            self.draft.warn(PgnWarningCode.BROKEN_TAG, detail, offset)

    def _take_broken_tag(self, tag: tuple[str, str], offset: int) -> None:
        if self._is_past_tags(offset):
            return
        name, value = tag
        advice = f'Write it as [{name} "…"].'
        if not self._take_tag(name, value, offset):
            self._end_before(offset)
        elif name.lower() == "fen":
            self.draft.refuse(f"The FEN tag is broken. {advice}", offset)
        elif self._holds_the_moves(value):
            self.draft.refuse(f"The tag {name} is broken and runs into moves. {advice}", offset)
            self._done = True
        else:
            detail = f"The tag {name} is broken, and was read as {quoted(value)}. {advice}"
            self.draft.warn(PgnWarningCode.BROKEN_TAG, detail, offset)

    def _holds_the_moves(self, value: str) -> bool:
        """Whether a broken tag has moves in it and then a result or the end of the file."""
        if not prose.FIRST_MOVE.search(value):
            return False
        after = prose.next_words(self._window, self._tokens.offset)
        return bool(read_result(value.split()[-1])) or after == len(self._window.text)

    def _is_past_tags(self, offset: int) -> bool:
        """If so, the tag at `offset` is left for the next game."""
        draft = self.draft
        if draft.moves or self._depth or (self._previous and not draft.tags):
            self._met_tags = True
            self._end_before(offset)
        return self._done

    def _take_tag(self, name: str, value: str, offset: int) -> bool:
        """False if it is the next game's."""
        draft = self.draft
        if name in draft.tags:
            if self._opens_next_game(name, value, offset):
                return False
            detail = f"The tag {name} is given twice. The later one counts."
            draft.warn(PgnWarningCode.REPEATED_TAG, detail, offset)
        elif len(draft.tags) == MAX_TAGS:
            draft.refuse(f"A game may have at most {MAX_TAGS} tags.", offset)
            return True
        self._room_for_tags -= len(value)
        if self._room_for_tags < 0:
            draft.refuse(f"A game's tags may have at most {MAX_TAG_CHARACTERS} characters.", offset)
            value = ""
        draft.tags[name] = value
        if name.lower() in _RULING_TAGS:
            self._take_ruling_tag(name, value, offset)
        return True

    def _take_ruling_tag(self, name: str, value: str, offset: int) -> None:
        draft, key, value = self.draft, name.lower(), value.strip()
        earlier = draft.ruling_tags.get(key)
        if earlier and earlier[0] not in ("", "*", value) and key != "termination":
            draft.refuse(f"The tag {name} is given twice, differently. Remove one.", offset)
        draft.ruling_tags[key] = value, offset

    def _opens_next_game(self, name: str, value: str, offset: int) -> bool:
        """Whether a repeated tag shows that the game so far was tags alone."""
        after_blank_line = prose.follows_blank_line(self._window.text, offset)
        if name == next(reversed(self.draft.tags)):
            return after_blank_line and value != self.draft.tags[name]
        return after_blank_line or name == next(iter(self.draft.tags))

    def _take_brackets(self, text: str, offset: int) -> None:
        draft = self.draft
        detail = f'{quoted(text)} is not a tag. Write tags like [White "Name"].'
        if draft.moves or self._depth or (draft.tags and _SQUARE.search(text)):
            draft.refuse(detail, offset)
        elif draft.tags:
            draft.warn(PgnWarningCode.BROKEN_TAG, detail, offset)
        else:
            self._skip_line(offset)

    def _take_moves(self, run: Run, offset: int) -> None:
        if not self._depth and self._has_room(len(run), offset):
            self.draft.add_moves(map(_TEXT_OF_MOVE, run), offset)
        if self.outline:
            self.outline.add_run(run, offset)

    def _take_word(self, text: str, offset: int) -> None:
        draft = self.draft
        move, nags, result = read_word(text)
        # "N" marks a novelty, except after a move number, where it is a knight that lost its move.
        # "D" marks a diagram, except there too, and wherever it is the letter of a piece.
        is_letter = text == "D" and text in draft.language.reader.letters
        if is_letter or (text in ("N", "D") and self._previous is Kind.NUMBER):
            move, nags = text, ()
        if move and not self._depth:
            if is_prose(move) and self._skips_note(offset):
                return
            if self._has_room(1, offset):
                draft.add_moves([move], offset)
        if self.outline:
            if move:
                self.outline.add_move(move, offset)
            self.outline.add_nags(nags)
        if result and not self._depth:
            draft.result, draft.result_offset, self._done = result, offset, True
            self._take_closing_comment()

    def _take_closing_comment(self) -> None:
        if self.outline and (
            found := _CLOSING_COMMENT.match(self._window.text, self._tokens.offset)
        ):
            self.outline.add_comment(found[1], found.start())
            self._tokens.offset = found.end()

    def _skips_note(self, offset: int) -> bool:
        """A word of prose spoils the game, unless the first begins a note before the next one."""
        if not self._prose_words and (end := prose.end_of_note(self._window.text, offset)):
            self._end_before(end)
            detail = "The words from here to the next game were passed over."
            self.draft.warn(PgnWarningCode.SKIPPED_TEXT, detail, offset)
            return True
        self._prose_words += 1
        return False

    def _has_room(self, plies: int, offset: int) -> bool:
        if len(self.draft.moves) + plies <= LIMITS.plies:
            return True
        self.draft.refuse(f"A game may have at most {LIMITS.plies} plies.", offset)
        return False

    def _take_number(self, number: str, offset: int) -> None:
        if self.outline:
            self.outline.add_number()
        draft, text = self.draft, self._window.text
        opens_line = number == "1." and text[offset - 1] == "\n"
        if not opens_line or not draft.moves or self._depth or "fen" in draft.ruling_tags:
            return
        if len(draft.moves) == 1 and _BLACKS_FIRST_MOVE.match(text, self._tokens.offset):
            return
        if draft.tags:
            draft.refuse("The moves start again at 1. End each game with a result.", offset)
        else:
            self._end_before(offset)

    def _take_double_forfeit(self) -> None:
        draft = self.draft
        if draft.moves[-1] == DOUBLE_FORFEIT == plain(draft.tag("result")[0]):
            draft.result_offset = draft.offset_of(len(draft.moves) - 1)
            draft.result = draft.moves.pop()
            if self.outline:
                self.outline.drop_last_move()

    def _take_nag(self, digits: str, offset: int) -> None:
        if len(digits) > len(str(MAX_NAG)) or int(digits) > MAX_NAG:
            self._take_stray(f"${digits}", offset)
        elif self.outline:
            self.outline.add_nags((int(digits),))

    def _take_comment(self, text: str, offset: int) -> None:
        if self.outline:
            self.outline.add_comment(text, offset)

    def _take_odd_comment(self, comment: OddComment, offset: int) -> None:
        draft = self.draft
        if not comment.closed:
            draft.refuse('A comment is never closed. Add its "}".', offset)
            return
        self._take_comment(comment.text, offset)
        if comment.nested:
            detail = (
                f"The comment {quoted(comment.text)} has a brace inside. "
                'If a "}" is missing from it, moves may have been read as part of it.'
            )
            draft.warn(PgnWarningCode.NESTED_COMMENT, detail, offset)
        if comment.doubtful_moves and not self._depth:
            if len(draft.doubts) < MAX_WARNINGS:
                draft.doubts.append((len(draft.moves), comment.doubtful_moves, offset))
            else:
                draft.refuse("Too many comments have braces inside. Remove those.", offset)

    def _take_open(self, _: str, offset: int) -> None:
        if not self._depth:
            self._variation_offset = offset
        self._depth += 1
        if self.outline:
            self.outline.open_variation(offset)

    def _take_close(self, mark: str, offset: int) -> None:
        if not self._depth:
            self._take_stray(mark, offset)
            return
        self._depth -= 1
        if self.outline:
            self.outline.close_variation()

    def _take_stray(self, mark: str, offset: int) -> None:
        detail = f"A stray {quoted(mark)} was passed over."
        self.draft.warn(PgnWarningCode.STRAY_MARK, detail, offset)


_TAKERS: dict[Kind, Callable[[_Parser, Any, int], None]] = {
    Kind.TAGS: _Parser._take_tags,
    Kind.MOVES: _Parser._take_moves,
    Kind.TAG: _Parser._take_lone_tag,
    Kind.CARELESS_TAG: _Parser._take_careless_tag,
    Kind.BROKEN_TAG: _Parser._take_broken_tag,
    Kind.BRACKETS: _Parser._take_brackets,
    Kind.NUMBER: _Parser._take_number,
    Kind.WORD: _Parser._take_word,
    Kind.NAG: _Parser._take_nag,
    Kind.COMMENT: _Parser._take_comment,
    Kind.ODD_COMMENT: _Parser._take_odd_comment,
    Kind.OPEN: _Parser._take_open,
    Kind.CLOSE: _Parser._take_close,
    Kind.STRAY: _Parser._take_stray,
    Kind.END: _Parser._take_end,
}
