/** The bars above and below the board: who plays, what they have taken, and their score. */

import { byId, element } from "../dom.js";
import { playerOf } from "../names.js";
import { moverOf, shownPlies, shownPosition } from "../position.js";
import { opponentOf, state } from "../state.js";
import { KINDS } from "../words.js";

/** @import { Colour } from "../types.js" */

/** @type {Record<string, number>} */
const WORTH = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

export function drawPlayers() {
  if (!state.loaded) return;
  drawPlayer(byId("top-player"), opponentOf(state.orientation));
  drawPlayer(byId("bottom-player"), state.orientation);
}

/** @param {HTMLElement} bar @param {Colour} colour */
function drawPlayer(bar, colour) {
  const { over, turn, winner } = state.turn.status;
  const { name, about } = playerOf(colour);
  const lead = materialLead(colour);
  bar.dataset.colour = colour;
  bar.classList.toggle("to-move", !over && turn === colour);
  bar.replaceChildren(
    element("span", { class: "disc", role: "img", "aria-label": colour }),
    element("span", { class: "name" }, name),
    element("span", { class: "about" }, about),
    capturedBy(colour),
  );
  if (lead > 0) bar.append(element("span", { class: "lead" }, `+${lead}`));
  const score = winner ? String(Number(winner === colour)) : "½";
  if (over) bar.append(element("span", { class: "score" }, score));
}

/** @param {Colour} colour */
function capturedBy(colour) {
  const taken = shownPlies().flatMap((ply) => (moverOf(ply) === colour && ply.move.captured) || []);
  const kinds = Object.keys(WORTH).flatMap((kind) => taken.filter((each) => each === kind));
  const figures = kinds.map((kind, index) =>
    element("span", {
      class: kind === kinds[index - 1] ? "figure again" : "figure",
      "data-piece": opponentOf(colour)[0] + kind,
    }),
  );
  const label = `Captured: ${kinds.map((kind) => KINDS[kind]).join(", ") || "nothing"}`;
  return element("span", { class: "captured", role: "img", "aria-label": label }, ...figures);
}

/** @param {Colour} colour */
function materialLead(colour) {
  let lead = 0;
  for (const [owner, kind] of shownPosition().placement.values()) {
    lead += owner === colour[0] ? WORTH[kind] : -WORTH[kind];
  }
  return lead;
}
