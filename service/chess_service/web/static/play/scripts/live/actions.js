/** Resigning, claiming and offering in a room, so that no retry does a thing twice. */

import { call } from "../service/api.js";
import { isSameGame } from "../storage/games.js";
import { isProblem } from "../tasks.js";
import { readRoom } from "./room.js";

/** @import { Room, RoomAction, SavedGame } from "../types.js" */

/**
 * Sends the action with the version that the user saw. If the room has changed since, it is sent again
 * only where it still means the same.
 * @param {RoomAction} action
 * @param {Room} seen
 * @param {SavedGame} saved
 * @param {AbortSignal} signal
 * @returns {Promise<Room>} The room afterwards.
 */
export async function sendAction(action, seen, saved, signal) {
  const members = { seat: saved.seat, action, version: seen.version };
  try {
    return (await call(`rooms/${seen.id}/act`, members, signal)).room;
  } catch (error) {
    if (!isProblem(error, "stale")) throw error;
    const now = await readRoom(seen.id, signal);
    return stillApplies(action, seen, now, saved) ? sendAction(action, now, saved, signal) : now;
  }
}

/** @param {Room | null} one @param {Room} other */
export function isSameOffer(one, other) {
  return one?.offer?.kind === other.offer?.kind && one?.offer?.by === other.offer?.by;
}

/** @param {RoomAction} action @param {Room} seen @param {Room} now @param {SavedGame} saved */
function stillApplies(action, seen, now, { side }) {
  if (now.rematch || now.status.over !== seen.status.over) return false;
  if (action === "resign") return true;
  const isUnmoved = isSameGame(seen.game, now.game);
  if (action === "claim_draw") return isUnmoved;
  const isAnswer = action === "decline" || action === `offer_${seen.offer?.kind}`;
  // After a move, a take-back would undo other moves than those that the user agreed to.
  if (isAnswer) return isSameOffer(seen, now) && (isUnmoved || action !== "offer_takeback");
  // After two changes, the offer may have arrived and been declined.
  return (
    now.version === seen.version + 1 &&
    action !== (now.offer?.by === side && `offer_${now.offer.kind}`)
  );
}
