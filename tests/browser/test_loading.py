FETCHED = """Object.fromEntries(performance.getEntriesByType("resource")
    .filter((entry) => /\\/play\\//.test(entry.name) && !entry.name.endsWith("wn.svg"))
    .map((entry) => [entry.name.split("/").slice(5).join("/"), entry.transferSize]))"""


def test_a_first_visit_fetches_one_script_and_one_sheet_and_a_second_neither(visit, device):
    user = visit(device=device)
    user.wait_to_move("e2")
    assert set(user.page.evaluate(FETCHED)) == {"scripts/main.js", "styles/main.css"}
    user.reload()
    assert set(user.page.evaluate(FETCHED).values()) == {0}
