/** Opens a room: by its link, or as the rematch of another. */

import { opposite } from "../game/position.js";
import { begin, opening, resume } from "../game/session.js";
import { say } from "../say.js";
import { savedGame } from "../storage/games.js";
import { Problem } from "../tasks.js";
import { entryOf, freeSeat, readRoom } from "./entry.js";
import { invite } from "./seat.js";

/** @import { OpenGame } from "../game/open-game.js" */

/** @param {string} text The id, and any punctuation that a chat added. @param {AbortSignal} signal */
export async function enterRoom(text, signal) {
  const id = text.toLowerCase().match(/[0-9a-f]{32}/)?.[0];
  if (!id) throw new Problem(say("The link is not complete. Ask your friend to send it again."));
  const saved = savedGame(id);
  if (saved) return resume(saved, signal, "replaceState");

  const room = await readRoom(id, signal).catch((error) => {
    if (!(error instanceof Problem && error.code === "not_found")) throw error;
    throw new Problem(say("The link is wrong or has expired. Ask your friend for a new one."));
  });
  const side = freeSeat(room);
  const game = begin(room, { ...entryOf(room), side, watching: true }, "replaceState");
  if (side && !room.status.over) invite(game);
}

/** The same seats hold the other colours there. @param {OpenGame} game */
export function enterRematch({ saved: { rematch, seat, side, watching } }) {
  return opening.replace(async (signal) => {
    const room = await readRoom(String(rematch), signal);
    const saved = savedGame(room.id);
    if (saved && (watching || !saved.watching)) return resume(saved, signal);
    return begin(room, { ...entryOf(room), seat, watching, side: opposite(side) });
  });
}
