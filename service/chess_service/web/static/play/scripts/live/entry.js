/** A room, and what "My games" keeps of it. A room's entry has the room's id. */

import { inLanguage } from "../languages.js";
import { call } from "../service/api.js";

/** @import { Colour, SavedGame, Turn } from "../types.js" */

/**
 * @typedef {object} Clock
 * @property {number} initial_s
 * @property {number} increment_s
 * @property {number} white_ms
 * @property {number} black_ms
 * @property {Colour | null} running
 *
 * @typedef {"draw" | "takeback" | "rematch"} OfferKind
 *
 * @typedef {object} RoomMembers
 * @property {string} id
 * @property {number} version
 * @property {Record<Colour, {name: string | null} | null>} players
 * @property {Clock | null} clock
 * @property {{kind: OfferKind, by: Colour} | null} offer
 * @property {string | null} rematch
 *
 * @typedef {Turn & RoomMembers} Room
 */

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Room>} */
export async function readRoom(id, signal) {
  return (await call(inLanguage(`rooms/${id}?plies=true`), null, signal)).room;
}

/** @param {Room} room */
export function entryOf({ id, players, clock, rematch }) {
  /** @type {Record<string, string>} */
  const tags = clock ? { TimeControl: `${clock.initial_s}+${clock.increment_s}` } : {};
  return { kind: "room", id, players, clock, rematch, tags, closed: false };
}

/** @param {Pick<SavedGame, "players">} room */
export function freeSeat({ players }) {
  return /** @type {const} */ (["white", "black"]).find((colour) => !players?.[colour]);
}
