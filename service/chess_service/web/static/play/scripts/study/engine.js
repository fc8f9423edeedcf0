/** What the AI says of the position on the board. It follows the cursor while its switch is on. */

import { placementOf } from "../position.js";
import { redraw } from "../redraw.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { preferences } from "../storage/preferences.js";
import { sleep, Tasks } from "../tasks.js";

/** @import { Game, Move, Turn } from "../types.js" */

/**
 * @typedef {object} Search
 * @property {number | null} score_cp
 * @property {number | null} mate
 * @property {number} win_chance
 * @property {number} depth
 * @property {string[]} pv_san
 *
 * @typedef {{move: Move, search: Search}} Line
 * @typedef {{move: Move, probability: number}} Prediction
 * @typedef {{result: string, mate: number | null}} Endgame
 *
 * @typedef {object} Insight All that has come so far for one position.
 * @property {Line[]} lines
 * @property {boolean} [isFinal] Whether the search has ended.
 * @property {Record<number, Prediction[]>} people By rating.
 * @property {Endgame | null} [endgame]
 * @property {string | null} [refusal]
 */

export const LINES = 3;
const SEARCH_MS = 4000;
const MOST_MEN_IN_TABLES = 4;
/** Somebody who steps quickly through a game starts no search on the way. */
const SETTLE_MS = 150;

/** @param {Game} game */
export function whyNoEngine({ variant }) {
  return variant === "free" ? say("That needs both kings on the board.") : null;
}

export class Engine {
  /** @type {WeakMap<Turn, Insight>} */
  #insights = new WeakMap();
  /** @type {{turn: Turn | null, rating: number}} */
  #asked = { turn: null, rating: 0 };
  #searchTasks = new Tasks((problem) => this.#refused(problem.message));
  #peopleTasks = new Tasks((problem) => this.#refused(problem.message));

  /** Null while it is off, and where no move can be made. */
  get insight() {
    const { turn } = this.#asked;
    return turn && (this.#insights.get(turn) ?? null);
  }

  /** Asks for what is not yet known of `turn`, and drops the work on any other. @param {Turn | null} turn */
  follow(turn) {
    const before = this.#asked;
    const { rating } = preferences();
    this.#asked = { turn, rating };
    if (!turn) return this.stop();
    const insight = this.#insights.get(turn) ?? { lines: [], people: {} };
    this.#insights.set(turn, insight);
    if (turn !== before.turn) insight.refusal = whyNoEngine(turn.game);
    if (insight.refusal) return;
    if (turn !== before.turn) this.#searchTasks.replace((signal) => search(turn, insight, signal));
    if (turn !== before.turn || rating !== before.rating) {
      this.#peopleTasks.replace((signal) => predict(turn, insight, rating, signal));
    }
  }

  stop() {
    this.#searchTasks.cancel();
    this.#peopleTasks.cancel();
  }

  /** @param {string} refusal */
  #refused(refusal) {
    if (this.insight) this.insight.refusal = refusal;
    redraw();
  }
}

/** @param {Turn} turn @param {Insight} insight @param {AbortSignal} signal */
async function search({ game, status }, insight, signal) {
  if (insight.isFinal) return;
  await sleep(SETTLE_MS, signal);
  if (placementOf(status.fen).size <= MOST_MEN_IN_TABLES) {
    insight.endgame ??= (await call("ai/endgame", game, signal)).endgame;
  }
  const members = { ...game, lines: LINES, max_time_ms: SEARCH_MS };
  await call("ai/analysis", members, signal, (name, { lines }) => {
    insight.isFinal = name === "analysis";
    // A search that was interrupted earlier may have gone deeper than this one has yet.
    if (lines[0].search.depth >= (insight.lines[0]?.search.depth ?? 0)) insight.lines = lines;
    redraw();
    return insight.isFinal;
  });
}

/** @param {Turn} turn @param {Insight} insight @param {number} rating @param {AbortSignal} signal */
async function predict({ game }, insight, rating, signal) {
  if (insight.people[rating]) return;
  await sleep(SETTLE_MS, signal);
  const { moves } = await call("ai/predict", { ...game, rating }, signal);
  insight.people[rating] = moves.slice(0, LINES);
  redraw();
}
