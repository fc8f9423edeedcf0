/** Opens a room: by its link, by the link to a seat, or as the rematch of another. */

import { opposite } from "../position.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { navigationTasks, resumeGame, startGame } from "../session/navigation.js";
import { hasEnded, latestOf, savedGame, saveGame } from "../storage/games.js";
import { isProblem, Problem } from "../tasks.js";
import { freeSeat, readRoom, savedPartOf } from "./room.js";
import { openInvitation } from "./seat.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Colour, Room, SavedGame } from "../types.js" */

/**
 * The game's own address then replaces the link, which takes a seat's secret out of the address bar.
 * @param {string} text The id, and any punctuation that a chat added.
 * @param {AbortSignal} signal
 */
export async function openRoom(text, signal) {
  const id = text.toLowerCase().match(/[0-9a-f]{32}/)?.[0];
  if (!id) throw new Problem(say("The link is not complete. Ask your friend to send it again."));
  const seat = seatInAddress();
  try {
    if (seat === null || seat === savedGame(id)?.seat) return await openAsBefore(id, signal);
    return await openInSeat(id, seat, signal);
  } catch (error) {
    if (!isProblem(error, "not_found")) throw error;
    throw new Problem(say("The link is wrong or has expired. Ask your friend for a new one."));
  }
}

/** The service escapes all punctuation in it but `-` and `_`, so any other is a chat's. */
function seatInAddress() {
  return new URLSearchParams(location.hash.match(/^#(seat=[\w%-]*)/)?.[1]).get("seat");
}

/** In the seat that this browser has, or else to join or watch. @param {string} id @param {AbortSignal} signal */
async function openAsBefore(id, signal, mayInvite = true) {
  const saved = savedGame(id);
  if (saved) return resumeGame(saved, signal, "replaceState");
  const room = await readRoom(id, signal);
  const side = freeSeat(room);
  const game = startGame(room, { ...savedPartOf(room), side, watching: true }, "replaceState");
  if (mayInvite && side && !hasEnded(room)) openInvitation(game);
  return game;
}

/** @param {string} id @param {string} seat @param {AbortSignal} signal */
async function openInSeat(id, seat, signal) {
  const side = await colourOf(id, seat, signal);
  if (!side) {
    const game = await openAsBefore(id, signal, false);
    const text = say("Part of the link is missing or wrong. Ask for it again.");
    return game.show({ notice: { title: say("That link opens no seat"), text, tone: "bad" } });
  }
  const seated = { seat, side, orientation: side, watching: false };
  const saved = savedGame(id);
  if (!saved) {
    const room = await readRoom(id, signal);
    return startGame(room, { ...savedPartOf(room), ...seated }, "replaceState");
  }
  /** @param {AbortSignal} signal */
  const sitDown = (signal) => {
    const unsent = { unsent: undefined, resigning: undefined };
    return resumeGame(
      saveGame({ ...latestOf(saved), ...seated, ...unsent }),
      signal,
      "replaceState",
    );
  };
  if (saved.watching || hasEnded(saved)) return sitDown(signal);
  const game = await resumeGame(saved, signal, "replaceState");
  const text = say("This browser holds the other seat, and would give it up.");
  const yes = { label: say("Change seats"), run: () => navigationTasks.replace(sitDown) };
  game.confirm(say("Change seats?"), text, yes, say("Keep my seat"));
}

/** @param {string} id @param {string} seat @param {AbortSignal} signal @returns {Promise<Colour | null>} */
async function colourOf(id, seat, signal) {
  try {
    return (await call(`rooms/${id}/seat`, { seat }, signal)).colour;
  } catch (error) {
    if (isProblem(error, "wrong_seat", "invalid_request")) return null;
    throw error;
  }
}

/** The same seats hold the other colours there. @param {SavedGame} saved @param {Room} rematch */
export function rematchChoices({ seat, side, watching }, rematch) {
  return { ...savedPartOf(rematch), seat, watching, side: opposite(side) };
}

/** @param {OpenGame} game */
export function openRematch({ saved: earlier }) {
  return navigationTasks.replace(async (signal) => {
    const room = await readRoom(String(earlier.rematch), signal);
    const saved = savedGame(room.id);
    if (saved && (earlier.watching || !saved.watching)) return resumeGame(saved, signal);
    return startGame(room, rematchChoices(earlier, room));
  });
}
