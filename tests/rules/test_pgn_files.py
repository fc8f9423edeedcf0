"""Files are read a block at a time, and where the blocks end must make no difference."""

import io
import tracemalloc
from itertools import permutations

import pytest

from chess_rules import InvalidPgn, InvalidRequest, read_pgn
from chess_rules.pgn import text as texts

GAME = '[White "Zoë"]\n\n1. c4 {sûr ♘ 𝄞} e5 ; why\n2. Nc3 (2. g3\nKe6) $1 {a {b} c}\n1-0\n\n'


def read(source, encoding=None):
    return list(read_pgn(source, annotations=True, encoding=encoding))


def codes(entry):
    return [warning.code for warning in entry.warnings]


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(GAME * 2, encoding="utf-8-sig")
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        assert read(path) == read(binary) == read(text) == read(GAME * 2)
        assert not binary.closed


def test_advice_on_a_source_that_cannot_be_read():
    with pytest.raises(InvalidPgn, match="pathlib"):
        read("games.pgn")
    with pytest.raises(InvalidPgn, match='"rb"'):
        read(io.TextIOWrapper(io.BytesIO(b'[White "Zo\xeb"] *'), encoding="utf-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("block_size", [5, 7])
def test_blocks_may_end_anywhere(encoding, block_size, monkeypatch):
    expected = read(GAME * 2)
    monkeypatch.setattr(texts, "BLOCK_SIZE", block_size)
    assert read((GAME * 2).replace("\n", "\r\n").encode(encoding)) == expected


def test_the_byte_order_of_a_mark_holds_for_every_block():
    text = f"\ufeff{' ' * texts.BLOCK_SIZE}{GAME}"
    assert read(text.encode("utf-16-be")) == read(text.encode("utf-16-le") + b"\n") == read(GAME)


def test_windows_1252_whose_first_accent_comes_late():
    text = f'[White "Al"] *{" " * 3 * texts.BLOCK_SIZE}[White "Zoë Štol €"] *'
    plain, accented = read(text.encode("cp1252"))
    assert (codes(plain), codes(accented)) == ([], ["guessed_encoding"])
    assert accented.tags == {"White": "Zoë Štol €"}


@pytest.mark.parametrize("ending", [" *\n\n", " 1-0 ", " 0-1\r", "\r\n\r\n"])
@pytest.mark.parametrize("encodings", [*permutations(["utf-8", "cp1252", "utf-16"])])
def test_no_game_is_changed_by_the_bytes_of_another(encodings, ending):
    games = [
        (f'[White "Müller"]\n\n1. {"N" if each == "cp1252" else "♘"}f3 {{„Fuß“}}{ending}', each)
        for each in encodings
    ]
    entries = read(b"".join(game.encode(encoding) for game, encoding in games))
    for entry, encoding in zip(entries, encodings, strict=True):
        assert (entry.tags["White"], entry.san) == ("Müller", ("Nf3",))
        assert entry.tree[0].comment == "„Fuß“"
        assert codes(entry) == ["guessed_encoding"] * (encoding == "cp1252")


def test_a_byte_order_mark_does_not_hide_a_guess():
    (entry,) = read(b"\xef\xbb\xbf" + '[White "Zoë"] c4 *'.encode("cp1252"))
    assert (entry.tags, codes(entry)) == ({"White": "Zoë"}, ["guessed_encoding"])


@pytest.mark.compiled_only
def test_a_guess_is_told_of_the_right_game_however_far_in():
    latin, other = '[White "é"]\n1. c4 *\n'.encode("cp1252"), '[White "é"]\n1. c4 *\n'.encode()
    entries = read((other * 6 + latin) * 1000)
    assert {entry.tags["White"] for entry in entries} == {"é"}
    lines = [warning.line for entry in entries for warning in entry.warnings]
    assert lines == list(range(13, 14_000, 14))


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("windows-1251", "Иванов"), ("cp1250", "Dvořák"), ("Shift_JIS", "ソ表"), ("utf-16-be", "Žák")],
)
def test_a_named_encoding(encoding, name):
    (entry,) = read(f'[White "{name}"] c4 *'.encode(encoding), encoding)
    assert (entry.tags, entry.warnings) == ({"White": name}, ())


def test_a_wrong_encoding_is_never_silent():
    file = '[White "Zoë"] c4 *'.encode("cp1252")
    assert [codes(entry) for entry in read(file, "UTF8")] == [["guessed_encoding"]]
    with pytest.raises(InvalidPgn, match="not in shift_jis"):
        read(file, "shift-jis")
    for wrong in ("klingon", "zlib", "punycode", "a\0", 5):
        with pytest.raises(InvalidRequest, match="not an encoding"):
            read(file, wrong)


def test_half_a_surrogate_pair_loses_no_game():
    (entry,) = read('[White "Zoë"]\n1. c4 {\ud83d} e5 *'.encode("utf-16", "surrogatepass"))
    assert (entry.tags, entry.game.history_san) == ({"White": "Zoë"}, ("c4", "e5"))


def test_figurines_are_utf_8():
    (entry,) = read("1. ♘f3!? ♞f6?! 2. ♘c3± ♞c6∓".encode())
    assert entry.game.history_san == ("Nf3", "Nf6", "Nc3", "Nc6")


@pytest.mark.parametrize("form", ['[Site "%s"] e4 *', "e4 {%s} *", "e4 ;%s\n*", "e4 {{%s}} *"])
def test_one_token_may_be_longer_than_a_block(form):
    long = "ab " * texts.BLOCK_SIZE + "c"
    entry, after = read(f"{form % long}\n{GAME}")
    assert (entry.tags.get("Site") or entry.tree[0].comment.strip("{}")) == long
    assert after.tree == read(GAME)[0].tree


@pytest.mark.compiled_only
def test_a_long_file_is_never_held_whole(monkeypatch):
    sizes, move = [], texts.Window.move
    monkeypatch.setattr(
        texts.Window, "move", lambda self, *how: sizes.append(len(self.text)) or move(self, *how)
    )
    padded = GAME + "Some words between the games. " * 100 + "\n"
    entries = read(io.StringIO(padded * 400))
    assert [entry.warnings[0].line for entry in entries] == list(range(5, 400 * 8, 8))
    assert max(sizes) < 4 * texts.BLOCK_SIZE < len(padded) * 100


@pytest.mark.parametrize("form", ["e4 {%s} *", "e4 ;%s\n*", '[Site "%s"] e4 *'])
def test_a_text_past_the_limit_is_never_copied_whole(form):
    # With an emoji in it, the text takes four bytes for each character.
    file = (form % ("😀" + "abc" * 1_500_000)).encode()
    tracemalloc.start()
    try:
        (entry,) = read(file)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "1000000 characters" in entry.error.detail
    assert peak < 1.6 * 4 * len(file)
