/** Opens a room: by its link, or as the rematch of another. */

import { opposite } from "../position.js";
import { say } from "../say.js";
import { navigationTasks, resumeGame, startGame } from "../session/navigation.js";
import { savedGame } from "../storage/games.js";
import { isProblem, Problem } from "../tasks.js";
import { freeSeat, readRoom, savedPartOf } from "./room.js";
import { openInvitation } from "./seat.js";

/** @import { OpenGame } from "../game/open-game.js" */

/** @param {string} text The id, and any punctuation that a chat added. @param {AbortSignal} signal */
export async function openRoom(text, signal) {
  const id = text.toLowerCase().match(/[0-9a-f]{32}/)?.[0];
  if (!id) throw new Problem(say("The link is not complete. Ask your friend to send it again."));
  const saved = savedGame(id);
  if (saved) return resumeGame(saved, signal, "replaceState");

  const room = await readRoom(id, signal).catch((error) => {
    if (!isProblem(error, "not_found")) throw error;
    throw new Problem(say("The link is wrong or has expired. Ask your friend for a new one."));
  });
  const side = freeSeat(room);
  const game = startGame(room, { ...savedPartOf(room), side, watching: true }, "replaceState");
  if (side && !room.status.over) openInvitation(game);
}

/** The same seats hold the other colours there. @param {OpenGame} game */
export function openRematch({ saved: { rematch, seat, side, watching } }) {
  return navigationTasks.replace(async (signal) => {
    const room = await readRoom(String(rematch), signal);
    const saved = savedGame(room.id);
    if (saved && (watching || !saved.watching)) return resumeGame(saved, signal);
    return startGame(room, { ...savedPartOf(room), seat, watching, side: opposite(side) });
  });
}
