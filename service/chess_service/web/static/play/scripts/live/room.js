/** A room, and what "My games" saves of it, under the room's id. */

import { COLOURS } from "../position.js";
import { call, inLanguage } from "../service/api.js";

/** @import { Room, SavedGame } from "../types.js" */

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Room>} */
export async function readRoom(id, signal) {
  return (await call(inLanguage(`rooms/${id}?plies=true`), null, signal)).room;
}

/** @param {Room} room */
export function savedPartOf({ id, players, clock, rematch }) {
  /** @type {Record<string, string>} */
  const tags = clock ? { TimeControl: `${clock.initial_s}+${clock.increment_s}` } : {};
  return { kind: "room", id, players, clock, rematch, tags, closed: false };
}

/** @param {Pick<SavedGame, "players">} room */
export function freeSeat({ players }) {
  return COLOURS.find((colour) => !players?.[colour]);
}
