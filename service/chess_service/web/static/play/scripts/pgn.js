/** Games in and out as PGN. */

import { call, Problem } from "./api.js";
import { element } from "./dom.js";
import { playerOf } from "./names.js";
import { state, update } from "./state.js";

/** Other tags describe how the game went, which playing on would make untrue. */
const KEPT_TAGS = ["Event", "Site", "Date", "Round", "White", "Black"];

/** The first game in `pgn`. @param {string} pgn @param {AbortSignal} signal */
export async function importPgn(pgn, signal) {
  const [{ game, tags, error }] = (await call("pgn/import", { pgn }, signal)).games;
  if (error) throw new Problem(`Line ${error.line}: ${error.detail}`);
  const known = KEPT_TAGS.filter((name) => /[^?. ]/.test(tags[name] ?? ""));
  return { game, tags: Object.fromEntries(known.map((name) => [name, tags[name]])) };
}

export async function downloadPgn() {
  const today = new Date();
  const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()].map((part) =>
    String(part).padStart(2, "0"),
  );
  const tags = {
    Event: "Casual game",
    Date: date.join("."),
    ...state.settings.tags,
    White: playerOf("white").name,
    Black: playerOf("black").name,
  };
  try {
    const { pgn } = await call("pgn/export", { ...state.turn.game, tags });
    const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
    element("a", { href, download: `chess-${date.join("-")}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    update({ notice: { title: "The game could not be saved", text: error.message, tone: "bad" } });
  }
}
