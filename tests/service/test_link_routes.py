from support.contract import answer, client, documented, problem


def opened(token, **query):
    return documented("/v1/links/{token}", client().get(f"/v1/links/{token}", query_string=query))


def test_a_link_opens_as_the_turn_of_its_game():
    game = {"history": "e4 e5", "draw_rules": "fide", "ending": {"action": "agree_draw"}}
    link = answer("links", **game)
    assert opened(link["token"], plies="true") == answer("legal-moves", **game, plies=True)
    assert link["url"] == f"/?game={link['token']}"


def test_bad_links():
    assert opened(answer("links")["token"][:-1])["code"] == "invalid_link"
    assert problem("links", history=["Nc3", "Nc6", "Nb1", "Nb8"] * 501)["field"] == "history"
