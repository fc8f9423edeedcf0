/** Sounds each step forward within a game. Opening one is silent. */

import { page } from "../session/page.js";
import { playSound } from "../sounds.js";

let heard = { game: page.game, plies: 0, over: false };

export function drawSounds() {
  const { game } = page;
  if (!game) return;
  const moves = game.shownPlies.map((ply) => ply.move);
  if (game.pending && !game.isLookingBack) moves.push(game.pending);
  const before = heard;
  heard = { game, plies: moves.length, over: game.status.over };
  if (before.game !== game) return;
  if (heard.plies > before.plies) playSound(soundOf(moves[moves.length - 1]));
  if (heard.over && !before.over) playSound("end");
}

/** @param {import("../types.js").Move} move */
function soundOf({ san, captured }) {
  if (san.endsWith("+")) return "check";
  return captured ? "capture" : "move";
}
