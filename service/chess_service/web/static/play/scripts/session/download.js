/** A game as a PGN file. */

import { element } from "../dom.js";
import { NAME_TAG } from "../game/tags.js";
import { COLOURS } from "../position.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { isAsPasted } from "../storage/games.js";
import { colourName } from "../words.js";
import { playerOf } from "./kinds.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { SavedGame } from "../types.js" */

const LONGEST_NAME = 25;

/** @param {OpenGame} game */
export function downloadPgn(game) {
  return game.gameTasks.run(async (signal) => {
    const { pgn } = await call("pgn/export", { ...game.record, tags: tagsOf(game) }, signal);
    savePgn(game, pgn);
  });
}

/** A player whose name is unknown gets no tag, which PGN writes as "?". @param {OpenGame} game */
export function tagsOf({ saved }) {
  if (isAsPasted(saved)) return saved.tags;
  /** @type {Record<string, string>} */
  const tags = saved.imported ? {} : { Event: say("Casual game"), Date: day(saved.started, ".") };
  for (const colour of COLOURS) {
    const { name } = playerOf(saved, colour);
    if (name) tags[NAME_TAG[colour]] = name;
  }
  return { ...tags, ...saved.tags };
}

/** @param {OpenGame} game @param {string} pgn */
export function savePgn({ saved }, pgn) {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  element("a", { href, download: fileName(saved) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Such as "Ann-Bo-2025-05-17.pgn", with nothing that a file system refuses. @param {SavedGame} saved */
function fileName(saved) {
  const players = COLOURS.map((colour) => {
    const words = playerOf(saved, colour).name?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [
      colourName(colour),
    ];
    return [...words.join("_")].slice(0, LONGEST_NAME).join("");
  });
  const played = saved.imported
    ? (saved.tags.Date?.match(/\d+/g) ?? []).slice(0, 3)
    : [day(saved.started, "-")];
  return `${[...players, ...played].join("-")}.pgn`;
}

/** Year, month and day in the user's time zone. @param {number} time @param {string} separator */
function day(time, separator) {
  const date = new Date(time);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(separator);
}
