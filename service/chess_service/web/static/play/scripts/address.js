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

/**
 * For each query parameter that names a game, how to open it. Each replaces the address with the
 * game's own, or a reload would open a friend's link again.
 * @type {Record<string, (value: string, signal: AbortSignal) => Promise<unknown>>}
 */
const OPENERS = { game: openLink, room: openRoom, id: openSaved };

export function followAddress() {
  return navigationTasks.replace(async (signal) => {
    if (!page.game) {
      const asked = [inLanguage("ai/levels"), "features"].map((route) => call(route, null, signal));
      [{ levels: page.levels }, { rooms: page.hasRooms }] = await Promise.all(asked);
      await migrate(signal);
    }
    const query = new URLSearchParams(location.search);
    const name = Object.keys(OPENERS).find((each) => query.has(each));
    const mode = Object.keys(MODES).find((each) => each === query.get("mode"));
    const place = keptPlace(location.search);
    if (mode && MODES[mode].hasOwnBoard) return openMode(mode, place, "replaceState");
    try {
      await (name ? OPENERS[name](query.get(name) ?? "", signal) : openLatest(signal));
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

/** @param {string} id @param {AbortSignal} signal */
function openSaved(id, signal) {
  const saved = savedGame(id);
  if (saved && saved.kind in KINDS) return resumeGame(saved, signal, "replaceState");
  throw new Problem(say("It is not saved in this browser."));
}

/** @param {AbortSignal} signal */
export async function openLatest(signal) {
  const latest = savedGames().find((saved) => saved.kind in KINDS);
  return latest ? resumeGame(latest, signal, "replaceState") : openFirst(signal);
}

/** A first visit is a game at once. @param {AbortSignal} signal */
async function openFirst(signal) {
  const turn = await loadTurn({}, signal);
  return startGame(turn, { ...computerGame(preferences()), provisional: true }, "replaceState");
}
