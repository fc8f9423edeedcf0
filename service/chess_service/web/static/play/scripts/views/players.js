/** The bars above and below the board: who plays, what they have taken, and their score. */

import { byId, element, fill } from "../dom.js";
import { moverOf, opposite } from "../position.js";
import { language, say } from "../say.js";
import { playerOf } from "../session/kinds.js";
import { page } from "../session/page.js";
import { hasEnded } from "../storage/games.js";
import { colourName, pieceName } from "../words.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Colour } from "../types.js" */

/** @type {Record<string, number>} */
const PIECE_VALUES = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

export function drawPlayers() {
  const { game } = page;
  if (!game) return;
  drawPlayer(byId("top-player"), game, opposite(game.orientation));
  drawPlayer(byId("bottom-player"), game, game.orientation);
}

/** @param {HTMLElement} bar @param {OpenGame} game @param {Colour} colour */
function drawPlayer(bar, game, colour) {
  const { over, turn, winner } = game.status;
  const { label, about } = playerOf(game.saved, colour);
  const lead = materialLead(game, colour);
  const points = winner ? String(Number(winner === colour)) : "½";
  bar.dataset.colour = colour;
  bar.classList.toggle("to-move", !hasEnded(game.saved) && turn === colour);
  fill(
    bar,
    element("span", { class: "disc", role: "img", "aria-label": colourName(colour) }),
    element("span", { class: "name" }, label),
    element(
      "span",
      { class: "extras" },
      capturedBy(game, colour),
      element("span", { class: "about" }, about),
    ),
    lead > 0 && element("span", { class: "lead" }, `+${lead}`),
    over && element("span", { class: "score" }, points),
    game.wording.clock?.(colour),
  );
}

/** @param {OpenGame} game @param {Colour} colour */
function capturedBy({ shownPlies }, colour) {
  const taken = shownPlies.flatMap((ply) => (moverOf(ply) === colour && ply.move.captured) || []);
  const pieces = Object.keys(PIECE_VALUES)
    .flatMap((kind) => taken.filter((each) => each === kind))
    .map((kind) => opposite(colour)[0] + kind);
  if (!pieces.length) return null;
  const figures = pieces.map((piece, index) =>
    element("span", {
      class: piece === pieces[index - 1] ? "figure again" : "figure",
      "data-piece": piece,
    }),
  );
  const list = new Intl.ListFormat(language()).format(pieces.map(pieceName));
  const label = say("Captured: {pieces}", { pieces: list });
  return element("span", { class: "captured", role: "img", "aria-label": label }, ...figures);
}

/** @param {OpenGame} game @param {Colour} colour */
function materialLead(game, colour) {
  let lead = 0;
  for (const [owner, kind] of game.shownPosition.placement.values()) {
    lead += owner === colour[0] ? PIECE_VALUES[kind] : -PIECE_VALUES[kind];
  }
  return lead;
}
