/** Ending a game and making offers in a room, so that no retry and no double tap does a thing twice. */

import { redraw } from "../redraw.js";
import { say } from "../say.js";
import { callUrgently } from "../service/api.js";
import { hasEnded, isSameGame } from "../storage/games.js";
import { isProblem, sleep } from "../tasks.js";

/** @import { Room, RoomAction, SavedGame } from "../types.js" */

/** An answer brings other buttons to the same place. The second tap of a double tap comes sooner. */
const SETTLING_MS = 600;

export class RoomActions {
  #game;
  #feed;
  /** The user's latest action, until it has settled. @type {{action: RoomAction, seen: Room | null, isSent: boolean} | null} */
  #latest = null;

  /** @param {import("../game/open-game.js").OpenGame} game @param {import("./feed.js").RoomFeed} feed */
  constructor(game, feed) {
    this.#game = game;
    this.#feed = feed;
  }

  /** Whether a press now would more likely be meant for the button that was there before. */
  get isSettling() {
    return this.#latest !== null;
  }

  /** The action that is on its way. The room may show its effect before its reply has come. */
  get unsent() {
    if (!this.#latest || this.#latest.isSent) return null;
    const { action, seen } = this.#latest;
    const { room } = this.#feed;
    if (!room) return action;
    const isEnding = action !== "decline" && !action.startsWith("offer_");
    return (isEnding ? hasEnded(room) : seen && !isSameOffer(seen, room)) ? null : action;
  }

  /** A resignation is saved until it has arrived, as a move is. @param {RoomAction} action */
  send(action) {
    const game = this.#game;
    game.show({ notice: null, cursor: hasEnded(game.saved) ? game.cursor : null });
    return game.gameTasks.run(async (signal) => {
      const own = { action, seen: this.#feed.room, isSent: false };
      this.#latest = own;
      if (action === "resign") game.save({ resigning: true });
      redraw();
      try {
        await this.#deliver(action, signal);
        own.isSent = true;
        if (action === "resign") game.save({ resigning: undefined });
        redraw();
        await sleep(SETTLING_MS, signal);
      } finally {
        if (this.#latest === own) this.#latest = null;
        redraw();
      }
    });
  }

  /** @param {RoomAction} action @param {AbortSignal} signal */
  async #deliver(action, signal) {
    const game = this.#game;
    await this.#feed.reach(1, signal);
    const seen = /** @type {Room} */ (this.#feed.room);
    try {
      await this.#feed.reach((await sendAction(action, seen, game.saved, signal)).version, signal);
    } catch (error) {
      if (isProblem(error, "game_over")) return;
      if (action !== "abort" || !isProblem(error, "invalid_request")) throw error;
      game.refuse(say("You have both moved, so it is too late to call the game off."));
    }
  }
}

/**
 * Sends the action with the version that the user saw. If the room has changed since, it is sent again
 * only where it still means the same.
 * @param {RoomAction} action
 * @param {Room} seen
 * @param {SavedGame} saved
 * @param {AbortSignal} signal
 * @returns {Promise<Room>} The room afterwards, without its plies.
 */
async function sendAction(action, seen, saved, signal) {
  const members = { seat: saved.seat, action, version: seen.version };
  try {
    return (await callUrgently(`rooms/${seen.id}/act`, members, signal)).room;
  } catch (error) {
    if (!isProblem(error, "stale")) throw error;
    const { room: now } = await callUrgently(`rooms/${seen.id}`, null, signal);
    return stillApplies(action, seen, now, saved) ? sendAction(action, now, saved, signal) : now;
  }
}

/** @param {Room | null} one @param {Room} other */
export function isSameOffer(one, other) {
  return one?.offer?.kind === other.offer?.kind && one?.offer?.by === other.offer?.by;
}

/** @param {RoomAction} action @param {Room} seen @param {Room} now @param {SavedGame} saved */
function stillApplies(action, seen, now, { side }) {
  if (now.rematch || hasEnded(now) !== hasEnded(seen)) return false;
  if (action === "resign" || action === "abort") return true;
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
