/** The list of moves, under a caption that says what the game is. */

import { announce, button, byId, element, fill, setAttributes, setText } from "../dom.js";
import { openingName } from "../game/opening-name.js";
import { moverOf, numberOf } from "../position.js";
import { say } from "../say.js";
import { page } from "../session/page.js";
import { notation, spokenMove } from "../words.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Ply } from "../types.js" */

const list = byId("moves");
/** @type {Ply[]} */
let listed = [];
let marked = 0;

new ResizeObserver(scrollToCurrent).observe(list);

export function drawMoves() {
  const { game } = page;
  if (!game) return;
  const { plies } = game.turn;
  const shown = game.shownPlies;
  setText(byId("caption"), caption(game));
  if (listed === plies && marked === shown.length) return;
  if (listed !== plies) fill(list, ...rows(game));
  listed = plies;
  marked = shown.length;

  list.querySelectorAll("button").forEach((move, index) => {
    setAttributes(move, { "aria-current": index === marked - 1 && "step" });
  });
  scrollToCurrent();
  const ply = shown.at(-1);
  announce(ply ? spokenMove(ply.move, moverOf(ply)) : say("Start of the game"));
}

/** @param {OpenGame} game */
function caption(game) {
  const { saved } = game;
  const variant = saved.game.variant === "chess960" && say("Chess960");
  return [openingName(game), saved.tags.Event, variant].filter(Boolean).join(" · ");
}

/** @param {OpenGame} game */
function rows(game) {
  /** @type {HTMLElement[]} */
  const made = [];
  game.turn.plies.forEach((ply, index) => {
    const mover = moverOf(ply);
    if (mover === "white" || index === 0) {
      made.push(element("li", {}, element("span", { class: "number" }, String(numberOf(ply)))));
    }
    const view = () => game.view(index + 1);
    made.at(-1)?.append(button({ class: mover, tabindex: -1 }, view, notation(ply.move)));
  });
  return made;
}

/** The list is a strip or a table, as there is room. `scrollIntoView` would move the page too. */
function scrollToCurrent() {
  const current = list.querySelectorAll("button")[marked - 1];
  if (!current) return list.scrollTo(0, 0);
  list.scrollTo(
    current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2,
    current.offsetTop + (current.offsetHeight - list.clientHeight) / 2,
  );
}
