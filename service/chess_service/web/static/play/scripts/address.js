/** Opens the game that the page's address names, or else the latest. */

import { begin, opening, resume } from "./game/session.js";
import { inLanguage } from "./languages.js";
import { enterRoom } from "./live/arrival.js";
import { Computer } from "./opponents/computer.js";
import { KINDS } from "./opponents/kinds.js";
import { receiveLink } from "./opponents/link-arrival.js";
import { page } from "./page.js";
import { say } from "./say.js";
import { call } from "./service/api.js";
import { savedGame, savedGames } from "./storage/games.js";
import { migrate } from "./storage/migration.js";
import { Problem } from "./tasks.js";

/**
 * For each query parameter that names a game, how to open it. Each replaces the address with the
 * game's own, or a reload would open a friend's link again.
 * @type {Record<string, (value: string, signal: AbortSignal) => Promise<unknown>>}
 */
const ENTRANCES = { game: receiveLink, room: enterRoom, id: openSaved };

export function followAddress() {
  return opening.replace(async (signal) => {
    if (!page.game) {
      const asked = [inLanguage("ai/levels"), "features"].map((route) => call(route, null, signal));
      [{ levels: page.levels }, { rooms: page.hasRooms }] = await Promise.all(asked);
      await migrate(signal);
    }
    const query = new URLSearchParams(location.search);
    const name = Object.keys(ENTRANCES).find((each) => query.has(each));
    try {
      await (name ? ENTRANCES[name](query.get(name) ?? "", signal) : openLatest(signal));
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
  if (saved && saved.kind in KINDS) return resume(saved, signal, "replaceState");
  throw new Problem(say("It is not saved in this browser."));
}

/** @param {AbortSignal} signal */
export async function openLatest(signal) {
  const latest = savedGames().find((saved) => saved.kind in KINDS);
  return latest ? resume(latest, signal, "replaceState") : openFirst(signal);
}

/** A first visit is a game at once. @param {AbortSignal} signal */
async function openFirst(signal) {
  const turn = await call("legal-moves", { plies: true }, signal);
  return begin(turn, { ...Computer.usualChoices(), provisional: true }, "replaceState");
}
