"""The page in each language, on the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from chess_ai import levels
from chess_rules import LANGUAGES, Game
from support.catalogues import MESSAGES, PAGE, read
from support.layout import expect_fit
from support.play_page import PHONE

pytestmark = pytest.mark.rooms

# But for the caption, since rare variations keep their English names.
_EVERY_WORD = """() => {
    const all = [...document.body.querySelectorAll(":not(noscript, [lang], #caption)")];
    const texts = all.flatMap((each) => [...each.childNodes].filter((node) => node.data));
    const names = ["aria-label", "aria-valuetext", "title", "placeholder", "data-empty"];
    return [
        document.title,
        ...texts.filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
        ...all.flatMap((each) => names.map((name) => each.getAttribute(name) ?? "")),
    ].join(" ");
}"""
# Labels that end in an ellipsis, and words that are broken over two lines.
_CUT_WORDS = """() => {
    const all = [...document.querySelectorAll("#summary *, .player *, button, button *, label *")];
    const isBroken = (node) => [...node.data.matchAll(/\\p{L}+/gu)].some(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        return new Set([...range.getClientRects()].map((box) => box.top)).size > 1;
    });
    const isCut = (each) =>
        getComputedStyle(each).textOverflow === "ellipsis" && each.scrollWidth > each.clientWidth;
    return all
        .filter((each) => each.checkVisibility() && !each.closest("#bar"))
        .filter((each) => isCut(each) || [...each.childNodes].some((n) => n.data && isBroken(n)))
        .map((each) => each.textContent);
}"""
# The browser words dates and units itself, and all such words follow a number.
_NO_WORD = re.compile(r"\S*[a-h][1-8]\S*|\d\s(?:min|s|Min|Sek)\b|\d+ \w+\.? \d{4}|\{.*?\}|\|\w+=")


def words_in(text):
    return set(re.findall(r"[^\W\d]{2,}", _NO_WORD.sub(" ", text).lower()))


class Speaker:
    """A user who finds everything by its translation, and meets no word from elsewhere."""

    def __init__(self, user, language):
        self.user, self.page = user, user.page
        name = f"{language.replace('-', '_')}.po"
        self.catalogue = read(PAGE.folder / name)
        entries = [*self.catalogue, *read(MESSAGES.folder / name)]
        texts = (each.string if each.pluralizable else [each.string] for each in entries if each.id)
        self.known = words_in(" ".join(text for each in texts for text in each))
        self.known |= {"keine", "aucune"}  # which the catalogues put together from an ending
        self.known |= {"clavado", "clavada", "clouée", "entrée"}

    def __call__(self, template, **parts):
        return self.catalogue[template].string.format(**parts)

    def press(self, label):
        self.user.press(self(label))

    def act(self, label):
        self.press("Menu")
        self.check()
        self.press(label)

    def sees(self, title, **parts):
        expect(self.user.title).to_have_text(self(title, **parts))
        self.check()

    def check(self):
        expect_fit(self.user)
        assert self.page.evaluate(_CUT_WORDS) == []
        assert words_in(self.page.evaluate(_EVERY_WORD)) <= self.known

    def paste(self, text):
        self.page.get_by_text(self("Start from a FEN or PGN")).click()
        self.page.get_by_label(self("FEN or PGN"), exact=True).fill(text)
        self.press("Start")


def with_browser_in(user, languages):
    devtools = user.page.context.new_cdp_session(user.page)
    devtools.send("Emulation.setUserAgentOverride", {"userAgent": "", "acceptLanguage": languages})
    user.page.set_viewport_size({"width": 320, "height": 568})
    user.reload()
    return user


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_coached_game_and_its_review(visit, language):
    user = with_browser_in(visit(device=PHONE), f"ja,{language}-XX,en")
    says = Speaker(user, language)
    expect(user.page.locator("html")).to_have_attribute("lang", language)
    says.sees("Your move")
    says.act("New game")
    user.page.get_by_role("radio", name=says("A friend")).check()
    says.check()
    user.page.get_by_role("radio", name=says("Computer")).check()
    user.page.get_by_role("checkbox", name=says("A coach comments on my moves")).check()
    says.check()
    says.paste("1. f3 e5")
    expect(user.moves).to_have_count(2)
    opening = Game(moves="f3 e5", language=language).opening
    expect(user.page.locator("#caption")).to_have_text(opening.local_name)

    user.play("a1a3")
    says.sees("That move is not allowed")
    says.press("Hint")
    expect(user.page.locator("#message")).to_have_attribute("data-tone", "good")
    says.check()
    user.play("g2g4")
    says.sees("{move} is a blunder", move="g4")
    says.press("Play on")
    says.sees("Black wins")
    mate = Game(moves="f3 e5 g4 d8h4", language=language).status.last_move
    expect(user.moves.last).to_have_text(mate.local_san)

    says.press("Review the game")
    says.sees("The review is ready")
    opponent = user.page.locator("#summary [scope=col]").last
    for level in levels(language):
        opponent.evaluate("(cell, name) => { cell.lastChild.data = name; }", level.name)
        assert user.page.evaluate(_CUT_WORDS) == []
    says.press("Worst move")
    says.sees("{move} was a blunder", move="2. g4")
    says.press("Try again")
    says.sees("Find a better move for White")
    says.press("Close the review")
    says.act("My games")
    says.check()


def test_the_switch_renews_what_was_said_and_is_remembered(visit):
    user = visit(device=PHONE)
    user.start("computer", start="1. f3 e5 2. Nc3 Nc6", options=["A coach"])
    user.play("g2g4")
    expect(user.title).to_have_text("g4 is a blunder")
    tab = user.another_tab()
    user.act("Language")
    expect_fit(user)
    user.press("Deutsch")
    for each in (user, tab):
        expect(each.text).to_contain_text("Schwarz kann die Dame von d8 nach h4 ziehen")
        expect(each.moves).to_have_text(["f3", "e5", "Sc3", "Sc6", "g4"])
    tab.page.close()

    user.reload()
    says = Speaker(user, "de")
    says.press("Play on")
    says.press("Review the game")
    says.sees("The review is ready")
    says.act("Language")
    reviews = []
    user.page.on("request", lambda sent: "game-review" in sent.url and reviews.append(sent))
    user.press("Français")
    says = Speaker(user, "fr")
    says.press("Worst move")
    says.sees("{move} was a blunder", move="3. g4")
    assert len(reviews) == 1


def test_the_opening_has_its_local_name(visit, device):
    user = visit(device=device)
    user.start("local")
    if user.touch:
        user.page.set_viewport_size({"width": 320, "height": 568})
    caption = user.page.locator("#caption")
    user.play("e2e4 e7e6")
    expect(caption).to_have_text("French Defense")
    expect(caption).to_be_visible()
    user.act("Take back")
    user.play("c7c5")
    expect(caption).to_have_text("Sicilian Defense")
    user.act("Language")
    user.press("Deutsch")
    expect(caption).to_have_text("Sizilianische Verteidigung")


def test_pasted_games_and_refusals(visit, server):
    user = with_browser_in(visit(device=PHONE, provokes=True), "fr")
    says = Speaker(user, "fr")
    both = '[FEN "7k/8/8/8/8/8/R7/4K3 w - -"] 1. Re2'
    for text, moves in [(f"{both} Kg8", ["Te2", "Rg8"]), (f"{both} Rg8", ["Re2", "Rg8"])]:
        says.act("New game")
        user.page.get_by_role("radio", name=says("Two players")).check()
        says.paste(text)
        expect(user.moves).to_have_text(moves)

    says.act("New game")
    error = user.page.locator("#new-game .error")
    says.paste("1. Cf3 Cf6 2. Fb5")
    expect(error).to_contain_text("Le coup 2. Fb5 est impossible.")
    for text, sentence in [("8/8/8 w", "pas un FEN"), ("kK6/8/8/8/8/8/8/8 w - -", "position est")]:
        user.page.get_by_label(says("FEN or PGN"), exact=True).fill(text)
        says.press("Start")
        expect(error).to_contain_text(sentence)
    user.go_to(f"{server.url}/?game=abc")
    says.sees("That game does not open")


def test_a_room_in_two_languages(visit, server):
    room = server.post("/v1/rooms", colour="white", moves="Nf3", language="en").json
    user = visit(device=PHONE)
    with_browser_in(user, "es").go_to(server.url + room["room"]["url"])
    says = Speaker(user, "es")
    says.check()
    says.press("Join the game")
    says.sees("Your move")
    user.play("g8f6")
    expect(user.moves).to_have_count(2)
    says.sees("Your opponent's move")
    path = f"/v1/rooms/{room['room']['id']}"
    server.post(f"{path}/move", seat=room["seat"], move="Sc3", ply=2, language="de")
    expect(user.moves).to_have_text(["Cf3", "Cf6", "Cc3"])
    server.post(f"{path}/act", seat=room["seat"], action="offer_takeback")
    says.sees("Your opponent asks for a take-back")
    says.act("Language")
    user.press("Deutsch")
    expect(user.moves).to_have_text(["Sf3", "Sf6", "Sc3"])
    says = Speaker(user, "de")
    says.sees("Your opponent asks for a take-back")
    says.act("Continue on another device")
    expect(user.button(says("Copy link"))).to_be_enabled()
    says.check()
