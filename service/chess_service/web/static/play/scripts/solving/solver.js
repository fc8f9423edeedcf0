/**
 * The user looks for the right moves on the board, as in a lesson, a puzzle, or a review's "Try
 * again". A wrong move stays for a moment and is taken back, and a right one may get a reply.
 */

import { redraw } from "../redraw.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { sleep, Tasks } from "../tasks.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Arrow, Move, Turn } from "../types.js" */

/**
 * @typedef {object} Attempt A legal move of the user's.
 * @property {Move} move
 * @property {Move[]} moves The user's right moves so far, and then this one.
 * @property {Turn} before
 * @property {Turn} after
 *
 * @typedef {{title: string, text: string, squares?: string[], arrows?: Arrow[], lingers?: boolean}} Miss
 *   Why a move is wrong. It lingers if the position after it shows why.
 *
 * @typedef {object} Judgement
 * @property {Miss} [miss]
 * @property {string} [reply] The other side's, in UCI.
 * @property {boolean} [passes] Whether the other side lets White move again instead.
 * @property {boolean} [isSolved]
 *
 * @typedef {(attempt: Attempt, signal: AbortSignal) => Judgement | Promise<Judgement>} Judge
 */

/** How long a wrong move stays on the board, and how long one that lingers. */
const MISS_MS = { plain: 900, lingering: 2200 };
/** How long the other side waits, so that its move is seen apart from what came before. */
const REPLY_MS = 450;

/** @param {string} text @returns {Miss} */
export function notQuite(text) {
  return { title: say("Not quite"), text };
}

export class Solver {
  /** The user's right moves so far. @type {Move[]} */
  moves = [];
  /** Why the latest move was wrong. @type {Miss | null} */
  miss = null;
  isSolved = false;
  /** Whether a move is being judged, answered or taken back. */
  isBusy = false;
  /** What it has added to the game's tree. @type {Node[]} */
  #added = [];
  #game;
  #judge;

  #tasks = new Tasks((problem) => this.#game.refuse(problem.message));

  /** @param {OpenGame} game It is solved from its cursor. @param {Judge} judge */
  constructor(game, judge) {
    this.#game = game;
    this.#judge = judge;
  }

  /** What it changes of the board. @returns {Partial<import("../board/board.js").Options>} */
  get board() {
    // After a pass, the game no longer holds the last move.
    const lastMove = this.#game.shownPosition.lastMove ?? this.moves.at(-1) ?? null;
    return { lastMove, ...(!this.isBusy && !this.isSolved && this.#game.movesOnShow) };
  }

  /**
   * Puts an exercise on a board of its own.
   * @param {import("../types.js").Game} position
   * @param {string} [lead] The other side's move in UCI, which the user watches first.
   */
  setUp(position, lead) {
    return this.#whileBusy(async (signal) => {
      await this.#game.setUp(position, signal);
      if (lead) await this.#reply(lead, signal);
    });
  }

  /** @param {Move} move */
  play(move) {
    const game = this.#game;
    const origin = game.node;
    this.miss = null;
    return this.#whileBusy(async (signal) => {
      const node = await this.#explore(move, signal);
      if (!node?.turn || !origin.turn) return;
      const moves = [...this.moves, move];
      const attempt = { move, moves, before: origin.turn, after: node.turn };
      const { miss, reply, passes, isSolved = false } = await this.#judge(attempt, signal);
      if (miss) return this.#takeBack(miss, origin, signal);
      this.moves = moves;
      if (reply) await this.#reply(reply, signal);
      else if (passes && !isSolved) await this.#pass(node.turn, signal);
      this.isSolved = isSolved;
    });
  }

  /** Gets the service's reason for a move that was not on offer. @param {string} from @param {string} to */
  explain(from, to) {
    return this.#tasks.replace(async (signal) => {
      const members = { ...this.#game.node.turn?.game, move: { from, to } };
      const { move, reason } = await call("validate", members, signal);
      if (move) return void this.play(move);
      this.miss = {
        title: say("That move is not allowed"),
        text: reason.message,
        squares: reason.squares,
      };
      this.#game.show({ notice: null });
    });
  }

  close() {
    this.#tasks.cancel();
  }

  /** Leaves the game's tree as it was found. */
  removeMoves() {
    for (const node of this.#added.splice(0).reverse()) this.#game.remove(node);
  }

  /** @param {import("../tasks.js").Work} work */
  #whileBusy(work) {
    this.isBusy = true;
    this.#game.show({ notice: null });
    return this.#tasks.replace(async (signal) => {
      try {
        await work(signal);
      } finally {
        this.isBusy = false;
        redraw();
      }
    });
  }

  /** @param {Move | string} move @param {AbortSignal} signal */
  async #explore(move, signal) {
    const known = [...this.#game.node.children];
    const node = await this.#game.explore(move);
    if (node && !known.includes(node)) this.#added.push(node);
    signal.throwIfAborted();
    return node;
  }

  /** @param {string} move @param {AbortSignal} signal */
  async #reply(move, signal) {
    redraw();
    await sleep(REPLY_MS, signal);
    await this.#explore(move, signal);
  }

  /** The service knows no pass, so the position is set up anew. @param {Turn} turn @param {AbortSignal} signal */
  #pass({ game, status }, signal) {
    const fen = `${status.fen.split(" ")[0]} w - -`;
    return this.#game.setUp({ variant: game.variant, fen }, signal);
  }

  /** @param {Miss} miss @param {Node} origin @param {AbortSignal} signal */
  async #takeBack(miss, origin, signal) {
    this.miss = miss;
    redraw();
    await sleep(miss.lingers ? MISS_MS.lingering : MISS_MS.plain, signal);
    // Its arrows belong to the position that goes.
    this.miss &&= { ...miss, arrows: undefined };
    // Not by `goTo`, which a mode takes for the user's own step.
    this.#game.show({ cursor: origin === this.#game.tip ? null : origin });
  }
}
