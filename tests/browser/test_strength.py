"""The rating slider, and the step that the page suggests after a game."""

from playwright.sync_api import expect

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def test_the_slider_sets_any_rating_and_a_result_suggests_a_step(user, server):
    third = server.get("/v1/ai/levels").json["levels"][2]["elo"]
    slider = user.page.get_by_role("slider", name="Rating")
    level = user.page.get_by_role("radio", name="Level 3")
    user.press("New game")
    level.check()
    expect(slider).to_have_value(str(third))
    user.press("Stronger")
    expect(level).not_to_be_checked()
    user.press("Weaker")
    expect(level).to_be_checked()
    slider.fill(str(third + 30))
    user.press("Start")
    expect(user.page.locator("#top-player")).to_contain_text(f"Rating {third + 30}")
    with user.page.expect_request("**/v1/ai/move") as asked:
        user.play("e2e4")
    assert asked.value.post_data_json["elo"] == third + 30
    expect(user.moves).to_have_count(2)

    user.press("Resign")
    user.press("Yes, resign")
    user.press(f"Step down to {third - 70}")
    expect(slider).to_have_value(str(third - 70))
    user.press("Close")
    user.start("computer", level=3, start=MATE_IN_ONE)
    user.play("a1a8")
    user.press(f"Step up to {third + 100}")
    user.press("Start")
    expect(user.page.locator("#top-player")).to_contain_text(f"Rating {third + 100}")
