/** Stepping through the game, by button and by key. */

import { byId } from "../dom.js";
import { say } from "../say.js";
import { page } from "../session/page.js";
import { drawButtons } from "./buttons.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action } from "../types.js" */

/** In the order of the buttons. */
const KEYS = ["Home", "ArrowLeft", "ArrowRight", "End"];
/** @type {Record<string, number>} */
const SIDESTEPS = { ArrowUp: -1, ArrowDown: 1 };

addEventListener("keydown", (event) => {
  const isTaken =
    event.target instanceof Element &&
    event.target.closest("dialog, input:not([role=switch]), select, #board");
  if (!page.game || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = steps(page.game)[KEYS.indexOf(event.key)] ?? sidestep(page.game, event.key);
  if (!step || page.game.mode?.hides?.includes("steps")) return;
  event.preventDefault();
  step.run();
});

/** Up and down go through a move's alternatives. @param {OpenGame} game @param {string} key */
function sidestep(game, key) {
  const { siblings } = game.node;
  const goal = siblings[siblings.indexOf(game.node) + SIDESTEPS[key]];
  return goal && { run: () => game.goTo(goal) };
}

export function drawSteps() {
  if (page.game) drawButtons(byId("steps"), steps(page.game));
}

/** @param {OpenGame} game @returns {Action[]} */
function steps(game) {
  const { node, root, tip, isInVariation } = game;
  // Past the game's end lie only notes, which the buttons enter in a mode alone.
  const next = node === tip && !game.mode ? undefined : node.children[0];
  const last = isInVariation || (node === tip && next) ? node.end : tip;
  /** @param {import("../game/tree.js").Node | null | undefined} goal */
  const to = (goal) => ({ idle: !goal || goal === node, run: () => game.goTo(goal ?? node) });
  return [
    { icon: "first", label: say("Start of the game"), ...to(root) },
    { icon: "back", label: say("Previous move"), ...to(node.parent) },
    { icon: "next", label: say("Next move"), ...to(next) },
    { icon: "last", label: say("Latest move"), ...to(last) },
  ];
}
