"""Positions and games in, and games out."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)><b>Ann</b>"
FINISHED = '[White "Ann"]\n[Black "Bo"]\n[BlackElo "1500"]\n\n1. f3 e5 2. g4 Qh4# 0-1'


def test_markup_in_a_tag_is_shown_as_text_and_saved_again(user):
    user.start("local", start=f'[Event "{MARKUP}"]\n[White "{MARKUP}"]\n[Black "?"]\n\n1. e4 e5 *')
    expect(user.page.locator(".player .name")).to_have_text(["Black", MARKUP])
    expect(user.page.locator("#caption")).to_have_text(f"King's Pawn Game · {MARKUP}")
    expect(user.page.locator("#game img, #game b")).to_have_count(0)
    user.play("g1f3")
    expect(user.moves).to_have_count(3)
    saved = user.download()
    assert saved.tags["White"] == MARKUP
    assert saved.game.history_san == ("e4", "e5", "Nf3")
    user.expect_games(MARKUP, MARKUP)


def test_a_pgn_names_the_real_players(visit, device):
    def players():
        tags = user.download().tags
        return tags["White"], tags["Black"]

    user = visit(device=device)
    assert players() == ("?", "Computer (Beginner)")
    user.act("Players' names")
    user.page.get_by_label("Your name").fill(" Zoë ")
    user.press("Save")
    user.start("computer", side="Black")
    assert players() == ("Computer (Beginner)", "Zoë")

    user.start("computer", start=FINISHED)
    user.act("Take back")
    expect(user.moves).to_have_count(3)
    user.open_game("Black wins")
    assert players() == ("Ann", "Bo")
    tags = user.download().tags
    assert (tags["BlackElo"], tags["Date"]) == ("1500", "????.??.??")


def test_only_a_game_that_was_played_here_can_be_played_again(user):
    offers = user.page.locator("#message-actions button")
    user.start("local", start=FINISHED)
    expect(offers).to_have_text(["Review the game", "Study"])
    user.start("local", start="1. f3 e5 2. g4")
    user.play("d8h4")
    expect(offers).to_have_text(["Play again", "Review the game", "Study"])


def test_the_computer_takes_a_name_only_once_it_has_played(user):
    user.start("computer", start='[White "Ann"]\n[Black "Bo"]\n[ECO "C20"]\n\n1. e4 e5 *')
    assert user.download().tags["Black"] == "Bo"
    user.play("g1f3")
    expect(user.moves).to_have_count(4)
    tags = user.download().tags
    assert (tags["White"], tags["Black"], tags.get("ECO")) == ("Ann", "Computer (Beginner)", None)


def test_a_chess960_fen_needs_no_tick(visit, device):
    user = visit(device=device, provokes=True)
    for rights in ["KQkq", "HAha"]:
        user.start("local", start=f"rk5r/3p4/8/8/8/8/8/RK5R w {rights} - 0 1")
        user.play("b1h1")
        expect(user.moves).to_have_text(["O-O"])


def test_the_user_picks_one_of_several_games(visit, device):
    user = visit(device=device)
    user.fill_setup("local", start=f'{FINISHED}\n\n[White "Cy"]\n\n1. d4 *\n\n1. e4 Ke3 *')
    expect(user.games).to_contain_text(
        ["Ann \N{EN DASH} Bo0\N{EN DASH}1", "Cy \N{EN DASH} BlackBlack to move"]
    )
    expect(user.page.locator("#pick-game li").last).to_contain_text("Line 11")
    user.press("Close")
    user.press("Start")
    user.games.last.click()
    expect(user.moves).to_have_text(["d4"])


def test_a_long_file_is_searched(user):
    games = "".join(f'[White "Müller {number}"]\n\n1. c4 *\n\n' for number in range(100, 160))
    user.press("New game")
    user.page.get_by_text("Start from a FEN or PGN").click()
    file = {"name": "club.pgn", "mimeType": "text/plain", "buffer": games.encode("utf-16")}
    user.page.get_by_label("PGN file").set_input_files(file)
    user.press("Start")
    expect(user.page.locator("#pick-game li").last).to_have_text("Search to find 10 more games.")
    user.page.get_by_role("searchbox").fill("müller 159")
    user.games.click()
    expect(user.page.locator("#bottom-player .name")).to_have_text("Müller 159")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("8/8/8/8/8/8/8/K6k", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w K - 0 1", "castling right"),
        ("1. e4 e5\n2. Ke3", "Line 2"),
    ],
)
def test_a_bad_fen_or_pgn_is_explained(visit, text, error):
    user = visit(provokes=True)
    user.fill_setup("local", start=text)
    expect(user.page.locator("#new-game .error")).to_contain_text(error)


def test_a_repetition_in_an_imported_game_can_be_claimed(user):
    user.start("local", start="1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8")
    user.press("Draw")
    expect(user.text).to_have_text("The same position has come up three times.")
