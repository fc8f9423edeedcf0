"""Link tokens. People keep them for years: never change a pinned token or the format's model."""

import random
import string
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chess_rules import Game, InvalidLink, InvalidRequest, read_link, write_link
from support.games import SHUFFLE, examples, games

ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
ENDINGS = [
    None,
    {"action": "resign", "by": "white"},
    {"action": "resign", "by": "black"},
    {"action": "timeout", "by": "white"},
    {"action": "timeout", "by": "black"},
    {"action": "agree_draw"},
    {"action": "claim_draw"},
    {"action": "adjudicate", "result": "1-0"},
    {"action": "adjudicate", "result": "0-1"},
    {"action": "adjudicate", "result": "1/2-1/2"},
]
PINNED = {
    "10103Ah4go": {},
    "1062SvlK42pY0XA": {"moves": "e4 e5 Nf3"},
    "10C13zRw7rNpKEw3Ib0IP": {
        "history": "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=N O-O",
        "draw_rules": "fide",
        "ending": {"action": "resign", "by": "black"},
    },
    "10W2FTw5hehuKmps0TOReiIYljLJJZdr0gL0efdkI": {
        "fen": "rk5r/3p4/8/8/8/8/8/RK5R w KQkq - 3 20",
        "moves": "O-O-O O-O",
        "variant": "chess960",
        "draw_rules": "off",
    },
    "1091S0EMcW4E00QOIl": {
        "history": "e4",
        "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 7 33",
        "ending": {"action": "adjudicate", "result": "1/2-1/2"},
    },
}
LOCKED = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1"


# A second writer, which follows docs/contributing/link-tokens.md and will sign anything.
def base62(number, width=1):
    text = base62(number // 62, 0) + ALPHABET[number % 62] if number else ""
    return text.rjust(width, "0")


def signed(text):
    return text + base62(zlib.crc32(text.encode()), 6)


def enveloped(body):
    return signed(f"1{base62(len(body), 2)}{body}")


def token_of(fields):
    number, weight = 0, 1
    for value, radix in fields:
        number, weight = number + value * weight, weight * radix
    return enveloped(base62(number))


def head(variant=0, draw_rules=0, ending=0, start=None):
    fields = [(variant, 2), (draw_rules, 3), (ending, 10), (bool(start), 2)]
    if not start:
        return fields
    placement, rest = start.split(" ", 1)
    for letter in placement.replace("/", ""):
        is_gap = letter.isdigit()
        fields += [(0, 2)] * int(letter) if is_gap else [(1, 2), ("PNBRQKpnbrqk".index(letter), 12)]
    characters = " -0123456789ABCDEFGHKQabcdefghkqw"
    return [*fields, (len(rest), 32), *((characters.index(each), 33) for each in rest)]


def move_fields(game):
    fields = [(len(game.history), 2001)]
    position = Game(game.start_fen, variant=game.variant, draw_rules="off")
    for move in game.history:
        choices = sorted(each.uci for each in position.legal_moves())
        fields.append((choices.index(move), len(choices)))
        position = position.play(move)
    return fields


def is_refused(token):
    try:
        read_link(token)
    except InvalidLink:
        return True
    return False


@pytest.mark.parametrize(("token", "members"), PINNED.items(), ids=list(PINNED))
def test_pinned_tokens(token, members):
    assert read_link(token) == Game(**members)
    assert write_link(Game(**members)) == token


@examples(40)
@given(games())
def test_a_game_is_written_as_documented_and_reads_back(game):
    members = game.to_dict()
    rules = ["automatic", "fide", "off"].index(game.draw_rules)
    fields = head(game.variant == "chess960", rules, start=members.get("start_fen"))
    assert write_link(game) == token_of(fields + move_fields(game))
    assert read_link(write_link(game)) == game


@pytest.mark.parametrize("index", range(len(ENDINGS)))
def test_every_ending(index):
    game = Game(history=SHUFFLE * 2, draw_rules="fide", ending=ENDINGS[index])
    assert read_link(token_of(head(draw_rules=1, ending=index) + move_fields(game))) == game


@pytest.mark.parametrize("counters", ["0 1", "0 9", "120 3", "999999 999999"])
def test_counters_that_the_history_does_not_give(counters):
    fen = Game(moves=SHUFFLE).fen.replace("4 3", counters)
    opened = read_link(write_link(Game(fen, history=SHUFFLE)))
    assert (opened.fen, len(opened.history)) == (fen, 4)


@pytest.mark.parametrize(
    "members",
    [{}, {"variant": "chess960", "fen": "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -"}],
)
def test_eighty_plies_fit_in_130_characters(members):
    game, chance = Game(**members, draw_rules="off"), random.Random(1)
    for _ in range(80):
        game = game.play(chance.choice(game.legal_moves()).uci)
    assert len(write_link(game)) <= 130


@pytest.mark.compiled_only
def test_the_longest_game():
    game = Game(history=SHUFFLE * 500, draw_rules="off")
    assert read_link(write_link(game)) == game
    with pytest.raises(InvalidRequest, match="at most 2000 plies"):
        write_link(game.play("e4"))


def test_any_change_cut_or_addition_is_refused():
    token = "10C13zRw7rNpKEw3Ib0IP"
    damaged = {token[:length] for length in range(len(token))} | {token * 2}
    for index in range(len(token) + 1):
        for character in ["", *ALPHABET, "-", "=", "é", "\ud800", "\0"]:
            damaged.add(token[:index] + character + token[index:])
            damaged.add(token[:index] + character + token[index + 1 :])
    assert [each for each in damaged if not is_refused(each)] == [token]


def test_space_around_a_token_is_not_damage():
    assert read_link(" 10103Ah4go\n") == Game()


@pytest.mark.parametrize(
    "token",
    [
        pytest.param(None, id="not text"),
        pytest.param("1" * 1_000_000, id="huge"),
        pytest.param(signed("1020"), id="wrong length"),
        pytest.param(enveloped(""), id="no number"),
        pytest.param(enveloped("00"), id="leading zero"),
        pytest.param(token_of([*head(), (0, 2001), (0, 2), (1, 2)]), id="left over"),
        pytest.param(token_of(head(start=Game().fen)), id="standard start spelt out"),
        pytest.param(token_of(head(start="4k3/8/8/8/8/8/8/R3K3 w - -")), id="short FEN"),
        pytest.param(token_of(head(start="8/8/8/8/8/8/8/8 w - - 0 1")), id="no kings"),
        pytest.param(token_of([*head(), (0, 2001), (1, 2), (0, 10**6), (1, 10**6)]), id="counters"),
        pytest.param(token_of([*head(), (0, 2001), (1, 2), (5, 10**6)]), id="move number 0"),
        pytest.param(token_of(head(ending=6)), id="unfounded claim"),
        pytest.param(
            token_of(head(ending=1) + move_fields(Game(moves="f3 e5 g4 Qh4"))), id="ending at mate"
        ),
        pytest.param(
            token_of([*head(start="R3k3/8/4K3/8/8/8/8/8 b - - 0 1"), (1, 2001)]), id="after mate"
        ),
    ],
)
def test_what_we_would_not_write_is_refused(token):
    assert is_refused(token)


def test_another_version_is_named_as_such():
    with pytest.raises(InvalidLink, match="newer format"):
        read_link(signed("2010"))


def test_an_ending_in_a_position_since_proved_dead_still_opens():
    assert read_link(token_of(head(ending=5, start=LOCKED))) == Game(LOCKED)


@examples(100)
@given(st.sampled_from(list(PINNED)), st.integers(0, 40), st.text(ALPHABET, max_size=3))
def test_a_forgery_is_refused_or_is_a_true_token(token, index, patch):
    body = token[3:-6]
    forged = enveloped(body[:index] + patch + body[index + 1 :])
    assert is_refused(forged) or write_link(read_link(forged)) == forged
