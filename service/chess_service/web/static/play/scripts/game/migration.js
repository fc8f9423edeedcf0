/**
 * Takes over what the first release saved: one entry, `game-1`, which held the latest game in local
 * storage and each tab's own in session storage.
 */

import { loadTurn } from "../service/api.js";
import { addGame, isSameGame, savedGames } from "../storage/games.js";
import { setPreferences } from "../storage/preferences.js";
import { isAllSaved, PREFIX } from "../storage/storage.js";
import { Problem } from "../tasks.js";

const KEY = `${PREFIX}game-1`;
/** The tab's own game comes last, so that it is the latest and opens. */
const AREAS = /** @type {const} */ (["localStorage", "sessionStorage"]);
/** @type {Record<string, string>} */
const KIND_OF_MODE = { computer: "computer", friend: "link", local: "same-device" };

/** @param {AbortSignal} signal */
export async function migrate(signal) {
  for (const area of AREAS) {
    const entry = entryIn(area);
    if (!entry) continue;
    try {
      convert(entry, await loadTurn(entry.game, signal));
      if (isAllSaved()) window[area].removeItem(KEY);
    } catch (error) {
      // An entry that the service refuses stays where it is.
      if (!(error instanceof Problem)) throw error;
    }
  }
}

/** @param {typeof AREAS[number]} area */
function entryIn(area) {
  try {
    const entry = JSON.parse(window[area].getItem(KEY) ?? "null");
    return entry.rest.settings.mode in KIND_OF_MODE ? entry : null;
  } catch {
    return null;
  }
}

/** @param {any} entry @param {import("../types.js").Turn} turn */
function convert({ pending: unsent, rest }, turn) {
  const { settings, review: comment, ...unchanged } = rest;
  const { mode, side, level, coach, autoFlip, tags } = settings;
  const kind = KIND_OF_MODE[mode];
  const alike = savedGames().filter((saved) => saved.kind === kind && saved.side === side);
  if (alike.some((saved) => isSameGame(saved.game, turn.game))) return;
  const imported = Object.keys(tags).length > 0;
  addGame(turn, {
    ...unchanged,
    kind,
    side,
    level,
    coach,
    autoFlip,
    tags,
    imported,
    comment,
    unsent,
  });
  setPreferences({ level, coach, autoFlip });
}
