/** Sounds each step forward within a game. Opening one is silent. */

import { page } from "../session/page.js";
import { playSound } from "../sounds.js";

let heard = { root: page.game?.root, plies: 0, over: false };

export function drawSounds() {
  const { game } = page;
  if (!game) return;
  const moves = game.shownPlies.map((ply) => ply.move);
  if (game.unanswered) moves.push(game.unanswered);
  const before = heard;
  heard = { root: game.root, plies: moves.length, over: game.status.over };
  if (before.root !== game.root) return;
  if (heard.plies > before.plies) playSound(soundOf(moves[moves.length - 1]));
  if (heard.over && !before.over) playSound("end");
}

/** @param {import("../types.js").Move} move */
function soundOf({ san, captured }) {
  if (san.endsWith("+")) return "check";
  return captured ? "capture" : "move";
}
