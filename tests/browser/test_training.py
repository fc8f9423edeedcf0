"""Puzzles from the user's own games, their return, and the summary."""

from playwright.sync_api import expect

from support.layout import expect_fit

# Black's king walks into a fork, which White misses.
FORK = """[White "Ann"] [Black "Bo"] [FEN "r4k2/6pp/8/3N4/8/8/6PP/4K3 b - - 0 1"]
1... Ke8 2. h3 0-1"""
# Either rook mates, and the service's solution has the one on d1.
TWO_MATES = """[White "Ann"] [Black "Cy"] [FEN "1r4k1/5ppp/8/8/8/1r6/5PPP/3RR1K1 b - - 0 1"]
1... R8b4 2. h3 0-1"""


def test_a_failed_puzzle_comes_back_and_the_summary_names_its_motif(visit, device):
    user = visit(device=device)
    user.start("local", start=FORK)
    user.press("Review the game")
    expect(user.page.locator("#graph")).to_be_visible()
    expect_fit(user)
    user.press("Puzzles")
    expect(user.title).to_have_text("Find the best move for White")
    user.press("Hint")
    expect(user.text).to_contain_text("Fork")
    user.play("d5f6")
    expect(user.title).to_have_text("There is a better move than Nf6+")
    expect_fit(user)
    user.play("d5c7")
    expect(user.title).to_have_text("Right! Keep going.")
    user.play("c7a8")
    expect(user.text).to_contain_text("This puzzle comes back in 10 minutes.")
    expect_fit(user)
    user.press("Explain")
    user.expect_pieces(d5="white knight")
    expect(user.text).to_contain_text("Move the knight on d5 to c7. This is a fork")
    user.press("Done")
    expect(user.title).to_have_text("You solved 0 of 1")
    user.reload()
    expect(user.title).to_have_text("No puzzle is waiting")

    user.act("Your progress")
    user.press("White")
    summary = user.page.locator("dialog")
    expect(summary.locator("li")).to_have_text(["Fork1\N{MULTIPLICATION SIGN}"])
    expect(summary.locator("circle")).to_have_count(1)
    expect_fit(user)

    user.page.add_init_script("const now = Date.now; Date.now = () => now() + 11 * 60_000")
    user.reload()
    expect(user.page.locator("#exercise")).to_contain_text("You missed a chance here.")
    user.play("d5c7 c7a8")
    expect(user.title).to_have_text("Solved!")
    expect(user.text).to_contain_text("This puzzle comes back tomorrow.")


def test_finished_games_are_reviewed_for_their_puzzles_and_any_mate_solves(user):
    user.act("Puzzles")
    expect(user.title).to_have_text("No puzzles yet")
    user.start("local", start=TWO_MATES)
    user.act("Puzzles")
    user.press("Review 1 game")
    user.wait_to_move("e1")
    user.press("Skip")
    user.press("More puzzles")
    user.play("e1e8")
    expect(user.title).to_have_text("Solved!")
    expect(user.text).not_to_contain_text("comes back")


def test_a_pasted_game_keeps_its_puzzles_which_any_language_explains(user):
    user.start("local", start=FORK.replace("0-1", "*"))
    user.press("Review the game")
    expect(user.page.locator("#graph")).to_be_visible()
    user.act("Close the review")
    user.play("e8d8")
    expect(user.moves).to_have_count(3)
    user.act("My games")
    user.page.locator("[aria-current] .bin").click()
    user.press("Delete")
    expect(user.page.locator("#study")).to_be_visible()

    user.act("Puzzles")
    user.wait_to_move("d5")
    user.act("Language")
    user.press("Español")
    expect(user.page.locator("#languages")).to_be_hidden()
    user.reload()
    user.play("d5c7 c7a8")
    user.press("Explicar")
    expect(user.text).to_contain_text("el caballo de d5 a c7")
