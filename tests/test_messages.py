"""Every sentence is one whole template, and a catalogue alone can translate it."""

import ast
import gettext
import io
import pickle
import re
from pathlib import Path

import pytest
from babel.messages import extract, mofile, pofile

from chess_ai import hint, review
from chess_rules import Game, Reason, Result, Termination
from chess_rules.core import bits
from chess_rules.messages.endings import already_over
from chess_rules.messages.templates import line, say
from chess_rules.messages.wording import count_kind

ROOT = Path(__file__).parents[1]
SOURCES = [
    *(ROOT / "chess_rules").rglob("*.py"),
    *(ROOT / "ai/chess_ai/coach").rglob("*.py"),
    ROOT / "ai/chess_ai/opponent/levels.py",
]
KEYWORDS = {"say": (1,), "say_counted": (1, 2)}
PINNED = "7k/6b1/8/8/8/2R5/8/K7 w - -"

SAMPLE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"

msgid "the rook on {square}"
msgstr "la tour en {square}|e=e"

msgid "the knight on {square}"
msgstr "le cavalier en {square}|e=|dative=dem Springer auf {square}"

msgid "the bishop on {square}"
msgstr "le fou en {square}|dative=dem Läufer auf {square}"

msgid "the queen on {square}"
msgstr "la dame en {square}|dative=der Dame auf {square}"

msgid "{Piece} is pinned by {attackers}."
msgstr "{Piece} est cloué{piece:e} par {attackers}."

msgid "{first} and {last}"
msgstr "{first} und {last}"

msgid "{Side} cannot castle {wing} with {blockers} in the way."
msgstr "Mit {blockers:dative} im Weg geht das nicht."

msgid "a rook"
msgid_plural "{number} rooks"
msgstr[0] "ein Turm|accusative=einen Turm"
msgstr[1] "{number} Türme"

msgid "You win {spoils} after {line}."
msgstr "Nach {line} gewinnst du {spoils:accusative}."

msgid "K Q R B N"
msgstr "K D T L S"
"""


class Brackets(gettext.NullTranslations):
    """Leaves of each template only its parts, so that any English left over was glued on."""

    def gettext(self, message):
        if message in ("K Q R B N", '"{text}"'):
            return message
        return f"<{' '.join(re.findall(r'{.*?}', message))}>"

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


@pytest.fixture(scope="module")
def sample():
    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.StringIO(SAMPLE)))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def calls(*names):
    for source in SOURCES:
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names:
                yield f"{source.name}:{node.lineno}", node


def test_every_template_is_a_literal_that_babel_extracts():
    written = set()
    for place, call in calls(*KEYWORDS):
        templates = call.args[: len(KEYWORDS[call.func.id])]
        assert all(isinstance(each, ast.Constant) for each in templates), place
        assert not any("|" in each.value for each in templates), place
        written.add(templates[0].value)
    extracted = {
        message if isinstance(message, str) else message[0]
        for source in SOURCES
        for _, message, _, _ in extract.extract_from_file("python", source, KEYWORDS)
    }
    assert written == extracted
    assert len(written) > 100


def test_no_message_or_part_is_glued_together():
    for place, call in calls(*KEYWORDS, "Reason", "Note", "Hint", "_reason", "note"):
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
            assert not isinstance(argument, ast.JoinedStr), place
            if isinstance(argument, ast.BinOp):
                assert not isinstance(argument.op, ast.Add | ast.Mod | ast.Mult), place


def messages():
    for termination in Termination:
        yield already_over(Result.DRAW, termination)
    for moves in ["", "e4 e5 Nf3 Nc6 Bb5 d6 d4 Qh4", "e4 Nf6 e5 d5 Bb5", "f3 e5 g4 Qh4"]:
        game = Game(moves=moves)
        targets = [file + rank for file in "abcdefgh" for rank in "1345678"]
        for start in ["", "e", "N", "Nb", "N1", "Qd1", "e1", "c6", "a1", "f1", "C", "O-O"]:
            for target in targets:
                if reason := game.validate(start + target).reason:
                    yield reason.message
    for moves, move in [("e4 d5 Qg4", "e5"), ("f3 e5", "g4"), ("d4 d5 Nc3 e6", "Nxd5")]:
        yield hint(Game(moves=moves)).message
        yield from (note.message for note in review(Game(moves=moves), move).notes)


def test_no_english_lies_outside_the_templates():
    for message in messages():
        assert re.fullmatch(r'["A-Z].*\.', message)
        left = re.sub(r'"[^"]*"|\S*[a-h][1-8]', "", message.render(Brackets()))
        assert not re.search("[A-Za-z]{2}", left), message


def test_a_catalogue_makes_words_agree_in_gender(sample):
    rook = Game(PINNED).validate("Rc8").reason.message
    knight = Game(PINNED.replace("R", "N")).validate("Ne4").reason.message
    assert rook.render(sample) == "La tour en c3 est clouée par le fou en g7."
    assert knight.render(sample) == "Le cavalier en c3 est cloué par le fou en g7."


def test_a_catalogue_declines_each_member_of_a_list(sample):
    assert Game().validate("O-O-O").reason.message.render(sample) == (
        "Mit dem Springer auf b1, dem Läufer auf c1 und der Dame auf d1 im Weg geht das nicht."
    )


def test_a_catalogue_counts_pieces_and_sets_their_letters(sample):
    message = say(
        "You win {spoils} after {line}.",
        spoils=count_kind(bits.ROOK, 1),
        line=line(["Ne7+", "Kf8", "Nxc8"]),
    )
    assert message.render(sample) == "Nach Se7+ Kf8 Sxc8 gewinnst du einen Turm."


def test_a_reason_is_still_a_plain_value(sample):
    reason = Game(PINNED).validate("Rc8").reason
    assert reason == Reason("pinned", "The rook on c3 is pinned by the bishop on g7.", ("g7",))
    assert pickle.loads(pickle.dumps(reason)).message.render(sample).startswith("La tour")


def test_what_a_player_typed_is_never_read_as_a_template(sample):
    message = Game().validate("{move}|a=b").reason.message
    assert message.startswith('"{move}|a=b" is not a move')
    assert message.render(sample) == message.replace("Nf3", "Sf3")
