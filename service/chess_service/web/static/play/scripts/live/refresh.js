/** Brings "My games" up to date with what happened in rooms that were not open. */

import { call } from "../service/api.js";
import { addGame, hasEnded, isSameGame, savedGame, saveGame } from "../storage/games.js";
import { Problem } from "../tasks.js";
import { rematchChoices } from "./open-room.js";
import { freeSeat, savedPartOf, unmovedPartOf } from "./room.js";

/** @import { Room, SavedGame } from "../types.js" */

/** The most that the service reads in one request. */
const ROOMS_AT_ONCE = 100;

/** Saves and gives those that have changed, and any new rematches. @param {SavedGame[]} games @param {AbortSignal} signal @returns {Promise<SavedGame[]>} */
export async function refreshRooms(games, signal) {
  const ids = games.filter(mayChange).map(({ id }) => id);
  const rooms = await readRooms(ids, signal);
  const changed = rooms.flatMap((room, index) => update(ids[index], room) ?? []);
  // Only from a game that has just learnt of it, so that a deleted rematch stays deleted.
  const earlier = changed.filter(({ rematch, watching }) => rematch && !watching);
  return [...changed, ...(await addRematches(earlier, signal))];
}

/** @param {SavedGame} saved */
function mayChange(saved) {
  if (saved.closed || saved.rematch) return false;
  return !hasEnded(saved) || !(saved.watching || freeSeat(saved));
}

/** @param {string} id @param {Room | null} room */
function update(id, room) {
  const saved = savedGame(id);
  if (!saved || (room && room.version === saved.version)) return null;
  if (!room) return saveGame({ ...saved, closed: true });
  const { game, status } = room;
  if (isSameGame(game, saved.game)) return saveGame({ ...saved, ...unmovedPartOf(room, saved) });
  const moved = { game, status, played: Date.now(), unsent: undefined };
  return saveGame({ ...saved, ...savedPartOf(room), ...moved });
}

/** A rematch that was played elsewhere may have one of its own. @param {SavedGame[]} earlier @param {AbortSignal} signal @returns {Promise<SavedGame[]>} */
async function addRematches(earlier, signal) {
  if (!earlier.length) return [];
  const rooms = await readRooms(
    earlier.map(({ rematch }) => String(rematch)),
    signal,
  );
  const added = rooms.flatMap((room, index) =>
    room && !savedGame(room.id) ? addGame(room, rematchChoices(earlier[index], room)) : [],
  );
  return [
    ...added,
    ...(await addRematches(
      added.filter(({ rematch }) => rematch),
      signal,
    )),
  ];
}

/** Without their plies. After a refusal, the list stays as it was saved. @param {string[]} ids @param {AbortSignal} signal */
async function readRooms(ids, signal) {
  /** @type {(Room | null)[]} */
  const rooms = [];
  try {
    for (let start = 0; start < ids.length; start += ROOMS_AT_ONCE) {
      const some = ids.slice(start, start + ROOMS_AT_ONCE);
      rooms.push(...(await call(`rooms?ids=${some}`, null, signal)).rooms);
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  return rooms;
}
