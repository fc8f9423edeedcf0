/** A room, and what "My games" saves of it, under the room's id. */

import { COLOURS } from "../position.js";
import { call, inLanguage } from "../service/api.js";

/** @import { Room, SavedGame } from "../types.js" */

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Room>} */
export async function readRoom(id, signal) {
  return (await call(inLanguage(`rooms/${id}?plies=true`), null, signal)).room;
}

/** @param {Room} room */
export function savedPartOf(room) {
  const { id, version, state, players, clock, rematch } = room;
  const { organised, takebacks, starts_at, given_plies } = room;
  /** @type {Record<string, string>} */
  const tags = clock ? { TimeControl: `${clock.initial_s}+${clock.increment_s}` } : {};
  const terms = { organised, takebacks, starts_at, given_plies };
  return { kind: "room", id, version, state, players, clock, rematch, terms, tags, closed: false };
}

/**
 * What to save of a room whose position is the saved one. An unsent move keeps the version that its
 * player saw, so that the service can refuse it after a take-back.
 * @param {Room} room
 * @param {SavedGame} saved
 */
export function unmovedPartOf(room, { unsent, version }) {
  return { ...savedPartOf(room), ...(unsent && { version }) };
}

/** @param {Pick<SavedGame, "players">} room */
export function freeSeat({ players }) {
  return COLOURS.find((colour) => !players?.[colour]);
}

/** Whether an organiser's start has yet to come. @param {SavedGame} saved */
export function awaitsStart(saved) {
  return saved.state === "waiting" && !freeSeat(saved);
}

/** Without those that came with the room. @param {SavedGame} saved */
export function playedPlies({ game, terms }) {
  return (game.history?.length ?? 0) - (terms?.given_plies ?? 0);
}
