/** The list of moves, under a caption that says what the game is. */

import { announce, button, byId, element, fill, setAttributes, setText } from "../dom.js";
import { openingName } from "../game/opening-name.js";
import { GLYPHS, savedFindings } from "../review/findings.js";
import { say } from "../say.js";
import { page } from "../session/page.js";
import { notation, spokenMove } from "../words.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */

const list = byId("moves");
/** @type {Map<Node, HTMLElement>} */
const buttons = new Map();
/** @type {{root?: Node, revision?: number, node?: Node}} */
let drawn = {};

new ResizeObserver(scrollToCurrent).observe(list);

export function drawMoves() {
  const { game } = page;
  if (!game) return;
  const { root, revision, node } = game;
  const before = drawn;
  drawn = { root, revision, node };
  const isNewTree = before.root !== root || before.revision !== revision;
  setText(byId("caption"), caption(game));
  if (isNewTree) fill(list, ...rows(game));
  markVerdicts(game);
  if (!isNewTree && before.node === node) return;

  for (const [each, move] of buttons)
    setAttributes(move, { "aria-current": each === node && "step" });
  scrollToCurrent();
  announce(node.ply ? spokenMove(node.ply.move, node.mover) : say("Start of the game"));
}

/** @param {OpenGame} game */
function markVerdicts(game) {
  const findings = savedFindings(game);
  game.tip.path.forEach((node, index) => {
    const verdict = findings?.plies[index].verdict ?? "";
    const move = buttons.get(node);
    if (move) setAttributes(move, { "data-verdict": GLYPHS[verdict] && verdict });
  });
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
  buttons.clear();
  for (const node of game.root.end.path) {
    if (node.mover === "white" || !made.length) {
      made.push(element("li", {}, element("span", { class: "number" }, String(node.number))));
    }
    const label = notation(node.ply?.move ?? node);
    const move = button({ class: node.mover, tabindex: -1 }, () => game.goTo(node), label);
    buttons.set(node, move);
    made.at(-1)?.append(move);
  }
  return made;
}

/** The list is a strip or a table, as there is room. `scrollIntoView` would move the page too. */
function scrollToCurrent() {
  const current = drawn.node && buttons.get(drawn.node);
  if (!current) return list.scrollTo(0, 0);
  list.scrollTo(
    current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2,
    current.offsetTop + (current.offsetHeight - list.clientHeight) / 2,
  );
}
