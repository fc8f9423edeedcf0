import io
from xml.etree import ElementTree

import pytest
from flask import Flask
from PIL import Image, ImageChops

from chess_rules import Game, InvalidRequest
from chess_service import board_png, board_svg, create_blueprint
from chess_service.pictures import png
from support.contract import client, send

SVG = "{http://www.w3.org/2000/svg}"
KINGS = Game("8/8/3k4/8/8/3K4/3P4/8 w - - 0 1")


def picture(**query):
    return ElementTree.fromstring(send("board.svg", 200, "GET", query_string=query))


def place(element):
    return int(element.get("x")) // 100, int(element.get("y")) // 100


def painted(root, fill):
    return {place(each) for each in root.findall(f"{SVG}rect") if each.get("fill") == fill}


def pixels(game=KINGS, **options):
    return Image.open(io.BytesIO(board_png(game, **options))).convert("RGB")


def squares_where(image, holds):
    """As columns and rows from the top left."""
    side = image.width // 8
    return {
        (x, y)
        for x in range(8)
        for y in range(8)
        if holds(image.crop((x * side, y * side, (x + 1) * side, (y + 1) * side)))
    }


@pytest.mark.parametrize(
    ("orientation", "queen", "origin", "king"),
    [("white", (7, 3), (3, 7), (4, 0)), ("black", (0, 4), (4, 0), (3, 7))],
)
def test_the_picture_shows_pieces_last_move_and_check(orientation, queen, origin, king):
    root = picture(moves="e4,f6,Qh5", orientation=orientation)
    placed = {place(each): each.get("href") for each in root.iter(f"{SVG}use")}
    assert (len(placed), placed[queen], placed[king]) == (32, "#wq", "#bk")
    assert set(placed.values()) == {f"#{each.get('id')}" for each in root.iterfind(f"*/{SVG}g")}
    assert painted(root, "#f2cd4b") == {origin, queen}
    assert painted(root, "url(#check)") == {king}


def test_castling_in_chess960_marks_where_the_king_lands():
    root = picture(fen="4k3/8/8/8/8/8/8/1K5R w K - 0 1", variant="chess960", moves="O-O")
    assert painted(root, "#f2cd4b") == {(1, 7), (6, 7)}


def test_coordinates_are_drawn_without_a_font_and_turn_with_the_board():
    white, black = pixels(size=400), pixels(size=400, orientation="black")
    edges = {(0, y) for y in range(8)} | {(x, 7) for x in range(8)}
    inked = squares_where(white, lambda square: square.getcolors(1) is None)
    assert inked == edges | {(3, 2), (3, 5), (3, 6)}
    assert edges < squares_where(ImageChops.difference(white, black), Image.Image.getbbox)
    assert "<text" not in board_svg(KINGS)


@pytest.mark.parametrize(
    ("options", "changed"),
    [
        ({"arrows": "f2f5"}, {(5, 6), (5, 5), (5, 4), (5, 3)}),
        ({"arrows": "h8f8,b1c1"}, {(7, 0), (6, 0), (5, 0), (1, 7), (2, 7)}),
        ({"arrows": "h8g8", "orientation": "black"}, {(0, 7), (1, 7)}),
        ({"marks": "e4,b7"}, {(4, 4), (1, 1)}),
        ({"marks": "e4", "orientation": "black"}, {(3, 3)}),
    ],
)
def test_arrows_and_marks_lie_on_their_squares(options, changed):
    plain = pixels(size=240, orientation=options.get("orientation"))
    difference = ImageChops.difference(plain, pixels(size=240, **options))
    assert squares_where(difference, Image.Image.getbbox) == changed


@pytest.mark.parametrize("size", [64, 333])
def test_a_png_has_the_size_asked_for(size):
    assert pixels(size=size).size == (size, size)


def test_http_python_and_a_mounted_blueprint_draw_the_same():
    options = {"orientation": "black", "size": 200, "arrows": "g7g6,a1h8", "marks": "f7"}
    game, query = Game(moves="e4 f6 Qh5"), options | {"moves": "e4,f6,Qh5"}
    host = Flask(__name__)
    host.register_blueprint(create_blueprint())
    for each in (client(), host.test_client()):
        assert each.get("/v1/board.svg", query_string=query).text == board_svg(game, **options)
        assert each.get("/v1/board.png", query_string=query).data == board_png(game, **options)


@pytest.mark.parametrize(
    "options",
    [
        {"arrows": " E2E4, g1-f3 ,", "marks": "E4;d5 e4"},
        {"arrows": ["e2e4", "g1\u2013f3", "e2e4q"], "marks": ("\uff45\uff14", " d5\u200b")},
        {"arrows": [Game().validate(each).move for each in ("e4", "Nf3")], "marks": "e4\nd5"},
    ],
)
def test_arrows_and_marks_as_people_write_them(options):
    assert board_svg(Game(), **options) == board_svg(Game(), arrows="e2e4,g1f3", marks="e4,d5")


@pytest.mark.parametrize(
    ("field", "value", "index"),
    [
        ("orientation", "up", None),
        ("size", 63, None),
        ("size", 2049, None),
        ("size", "large", None),
        ("arrows", "e2e4,e2e9", 1),
        ("arrows", "e4e4", 0),
        ("arrows", "Nf3", 0),
        ("arrows", "e2e4," * 65, None),
        ("marks", "<script>", 0),
        ("marks", "e4,e2e4", 1),
        ("marks", 4, 0),
    ],
)
def test_a_bad_option_is_named(field, value, index):
    problem = send("board.png", 422, "GET", query_string={field: value})
    with pytest.raises(InvalidRequest) as raised:
        board_png(Game(), **{field: value})
    assert (problem["field"], problem.get("index")) == (field, index)
    assert (raised.value.field, raised.value.index) == (field, index)


def test_a_bad_game_is_refused():
    assert send("board.svg", 422, "GET", query_string={"fen": "<a>"})["code"] == "invalid_fen"
    with pytest.raises(InvalidRequest, match="a `Game` or a FEN"):
        board_svg(KINGS.position)


@pytest.mark.parametrize(
    ("placement", "turn", "variant"),
    [
        ("8/8/3k4/8/8/3K4/3P4/8", "w", "standard"),
        ("R3k3/8/8/8/8/8/8/4K3", "b", "standard"),
        ("8/8/8/8/8/8/8/8", "w", "free"),
    ],
)
def test_a_fens_first_field_is_enough(placement, turn, variant):
    whole = board_svg(Game(f"{placement} {turn} - -", variant=variant))
    query = {"fen": placement, "variant": variant}
    assert client().get("/v1/board.svg", query_string=query).text == whole == board_svg(placement)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"fen": "8/8/8"}, "eight ranks"),
        ({"fen": "8/8/8/8/8/8/8/8"}, '"free"'),
        ({"fen": Game(moves="e4").fen.split()[0], "history": "e4"}, "side to move is missing"),
    ],
)
def test_a_first_field_is_checked_like_any_fen(query, words):
    assert words in send("board.svg", 422, "GET", query_string=query)["detail"]


@pytest.mark.parametrize("kind", ["svg", "png"])
def test_a_cached_picture_is_not_made_again(kind, monkeypatch):
    host = Flask(__name__)
    host.register_blueprint(create_blueprint())
    path = f"/v1/board.{kind}?size=64"
    first = host.test_client().get(path)
    assert first.headers["Cache-Control"] == "max-age=86400"
    cached = {"If-None-Match": f"W/{first.headers['ETag']}"}  # as a proxy that compresses has it
    assert host.test_client().get(f"{path}&marks=e4", headers=cached).status_code == 200
    monkeypatch.delattr(png, "rasterise")
    again = host.test_client().get(path, headers=cached)
    assert (again.status_code, again.data) == (304, b"")
    assert again.headers["ETag"] == first.headers["ETag"]
