/** Opens the game that the page's address names, or else the latest. */

import { migrate } from "./game/migration.js";
import { openRoom } from "./live/open-room.js";
import { computerGame } from "./opponents/computer.js";
import { openLink } from "./opponents/open-link.js";
import { say } from "./say.js";
import { call, inLanguage, loadTurn } from "./service/api.js";
import { KINDS } from "./session/kinds.js";
import { keptPlace, MODES, openMode } from "./session/modes.js";
import { navigationTasks, resumeGame, startGame } from "./session/navigation.js";
import { page } from "./session/page.js";
import { savedGame, savedGames } from "./storage/games.js";
import { preferences } from "./storage/preferences.js";
import { Problem } from "./tasks.js";

/** @import { Turn } from "./types.js" */

/**
 * For each query parameter that names a game, how to open it. Each replaces the address with the
 * game's own, or a reload would open a friend's link again.
 * @type {Record<string, (value: string, signal: AbortSignal) => Promise<unknown>>}
 */
const OPENERS = { game: openLink, room: openRoom, id: openSaved };

export function followAddress() {
  return navigationTasks.replace(async (signal) => {
    const start = page.game ? undefined : await prepare(signal);
    const query = new URLSearchParams(location.search);
    const name = Object.keys(OPENERS).find((each) => query.has(each));
    const mode = Object.keys(MODES).find((each) => each === query.get("mode"));
    const place = keptPlace(location.search);
    if (mode && MODES[mode].hasOwnBoard) return openMode(mode, place, "replaceState");
    try {
      await (name ? OPENERS[name](query.get(name) ?? "", signal) : openLatest(signal, start));
      if (mode) openMode(mode, place);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const game = await openLatest(signal).catch((another) => {
        if (!(another instanceof Problem)) throw another;
        return openFirst(signal);
      });
      const title = say("That game does not open");
      game.show({ notice: { title, text: error.message, tone: "bad" } });
    }
  });
}

/** Asks for what every game needs. A first visit gets its turn too, which saves a round trip. @param {AbortSignal} signal */
async function prepare(signal) {
  const [{ levels }, { rooms }, start] = await Promise.all([
    call(inLanguage("ai/levels"), null, signal),
    call("features", null, signal),
    location.search || savedGames().length ? undefined : loadTurn({}, signal),
  ]);
  Object.assign(page, { levels, hasRooms: rooms });
  await migrate(signal);
  return start;
}

/** @param {string} id @param {AbortSignal} signal */
function openSaved(id, signal) {
  const saved = savedGame(id);
  if (saved && saved.kind in KINDS) return resumeGame(saved, signal, "replaceState");
  throw new Problem(say("It is not saved in this browser."));
}

/** @param {AbortSignal} signal @param {Turn} [start] For a first game, if it is loaded already. */
export async function openLatest(signal, start) {
  const latest = savedGames().find((saved) => saved.kind in KINDS);
  return latest ? resumeGame(latest, signal, "replaceState") : openFirst(signal, start);
}

/** A first visit is a game at once. @param {AbortSignal} signal @param {Turn} [start] */
async function openFirst(signal, start) {
  const turn = start ?? (await loadTurn({}, signal));
  return startGame(turn, { ...computerGame(preferences()), provisional: true }, "replaceState");
}
