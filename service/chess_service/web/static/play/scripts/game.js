/** The course of a game: each step asks the service for the next turn, and enters it. */

import { call } from "./api.js";
import { pause } from "./pause.js";
import { FRESH_TURN, isUsersTurn, state, update } from "./state.js";
import { interrupt, task } from "./tasks.js";

/** @import { Changes } from "./state.js" */
/** @import { Colour, Move, Review, Turn } from "./types.js" */

/** Time to see one's own move land, before the computer answers or the board turns. */
const BEAT_MS = 400;

/**
 * Calls a route with the current game.
 * @param {string} route
 * @param {object} members
 * @param {AbortSignal} [signal]
 */
export function ask(route, members, signal) {
  return call(route, { ...state.turn.game, ...members }, signal);
}

/** @param {Turn} turn @param {Changes} [changes] */
export function enter(turn, changes) {
  interrupt();
  update({ ...FRESH_TURN, turn, ...changes });
  advance();
}

/** Does whatever the turn needs that is not up to the user. */
function advance() {
  const { settings, turn, held, received } = state;
  const { over } = turn.status;
  if (settings.mode === "computer" && !over && !isUsersTurn() && !held) task(playComputer);
  if (settings.mode === "friend" && (over ? !received : !isUsersTurn())) task(makeLink);
  if (settings.mode === "local" && settings.autoFlip && !over) task(faceMover);
}

/** @param {AbortSignal} signal */
async function playComputer(signal) {
  const thinking = ask("ai/move", { level: state.settings.level, plies: true }, signal);
  const [turn] = await Promise.all([thinking, pause(BEAT_MS, signal)]);
  enter(turn, { viewing: state.viewing });
}

/** @param {AbortSignal} signal */
async function makeLink(signal) {
  update({ link: `.${(await ask("links", {}, signal)).url}` });
}

/** @param {AbortSignal} signal */
async function faceMover(signal) {
  await pause(BEAT_MS, signal);
  update({ orientation: state.turn.status.turn });
}

/** @param {Move} move One of the turn's legal moves. */
export function play(move) {
  const { settings, drawOffer } = state;
  const coached = settings.mode === "computer" && settings.coach;
  interrupt();
  update({ pending: move, notice: null, failure: null, review: null });
  return task(async (signal) => {
    /** @type {[Turn, Review | null]} */
    const [turn, review] = await Promise.all([
      ask("move", { move: move.uci, plies: true }, signal),
      coached ? ask("ai/review", { move: move.uci }, signal) : null,
    ]);
    enter(turn, {
      review,
      held: state.settings.coach && review?.verdict === "blunder",
      // A move carries the user's own offer, and declines the friend's.
      drawOffer: drawOffer === settings.side ? drawOffer : null,
    });
  });
}

/**
 * Asks why a move is not among the legal ones, and shows the answer.
 * @param {string} from
 * @param {string} to
 */
export function explain(from, to) {
  return task(async (signal) => {
    const { move, reason } = await ask("validate", { move: { from, to } }, signal);
    if (move) return play(move);
    const { message: text, squares } = reason;
    update({ notice: { title: "That move is not allowed", text, squares, tone: "bad" } });
  });
}

/** Lets a move stand that the coach has warned of. */
export function playOn() {
  enter(state.turn, { review: null });
}

/** How many plies a take-back would undo: 0 for an ending alone, and null if there is none. */
export function takeBackCount() {
  const { settings, turn, pending, received } = state;
  if (pending || received) return null;
  if (turn.game.ending) return 0;
  if (settings.mode === "friend" && isUsersTurn()) return null;
  const count = settings.mode === "computer" && isUsersTurn() ? 2 : 1;
  return count <= turn.plies.length ? count : null;
}

export function takeBack() {
  return changeTurn("undo", { count: takeBackCount() });
}

/** @param {"resign" | "agree_draw" | "claim_draw"} action @param {Colour} [by] */
export function end(action, by) {
  return changeTurn("end", { action, by });
}

/** @param {string} route @param {object} members */
function changeTurn(route, members) {
  interrupt();
  return task(async (signal) => {
    enter(await ask(route, { ...members, plies: true }, signal), { review: null });
  });
}
