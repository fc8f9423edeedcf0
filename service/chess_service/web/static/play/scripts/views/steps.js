/** Stepping through the game, by button and by key. */

import { byId } from "../dom.js";
import { say } from "../say.js";
import { page } from "../session/page.js";
import { drawButtons } from "./buttons.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action } from "../types.js" */

/** In the order of the buttons. */
const KEYS = ["Home", "ArrowLeft", "ArrowRight", "End"];

addEventListener("keydown", (event) => {
  const isTaken = event.target instanceof Element && event.target.closest("dialog, input, #board");
  if (!page.game || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = steps(page.game)[KEYS.indexOf(event.key)];
  if (!step) return;
  event.preventDefault();
  step.run();
});

export function drawSteps() {
  if (page.game) drawButtons(byId("steps"), steps(page.game));
}

/** @param {OpenGame} game @returns {Action[]} */
function steps(game) {
  const shown = game.shownPlies.length;
  const backward = { idle: shown === 0 };
  const forward = { idle: !game.isLookingBack };
  /** @param {number} plies */
  const to = (plies) => () => game.view(Math.max(plies, 0));
  return [
    { icon: "first", label: say("Start of the game"), run: to(0), ...backward },
    { icon: "back", label: say("Previous move"), run: to(shown - 1), ...backward },
    { icon: "next", label: say("Next move"), run: to(shown + 1), ...forward },
    { icon: "last", label: say("Latest move"), run: to(Infinity), ...forward },
  ];
}
