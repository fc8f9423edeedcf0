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
  const asked = games.filter(mayChange);
  const rooms = await readRooms(
    asked.map(({ id }) => id),
    signal,
  );
  // First, since a game that knows of its rematch is not read again. So a deleted one stays deleted.
  const added = await addRematches(
    rooms.map((room, index) => ({ ...asked[index], rematch: room?.rematch })),
    signal,
  );
  return [...rooms.flatMap((room, index) => update(asked[index].id, room) ?? []), ...added];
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

/** A rematch that was played elsewhere may have one of its own. @param {SavedGame[]} games @param {AbortSignal} signal @returns {Promise<SavedGame[]>} */
async function addRematches(games, signal) {
  const earlier = games.filter(({ rematch, watching }) => rematch && !watching);
  if (!earlier.length) return [];
  const rooms = await readRooms(
    earlier.map(({ rematch }) => String(rematch)),
    signal,
  );
  const added = rooms.flatMap((room, index) =>
    room && !savedGame(room.id) ? addGame(room, rematchChoices(earlier[index], room)) : [],
  );
  return [...added, ...(await addRematches(added, signal))];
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
