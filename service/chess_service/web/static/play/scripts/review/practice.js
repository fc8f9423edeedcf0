/** "Try again": the user looks for a better move. The game itself stays as it is. */

import { placementAfter } from "../position.js";
import { redraw } from "../redraw.js";
import { call } from "../service/api.js";
import { sleep, Tasks } from "../tasks.js";

/** @import { Options } from "../board/board.js" */
/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Move, Turn } from "../types.js" */

/** How long a move that is no better stays on the board. */
const MISS_MS = 900;

export class Practice {
  /** The turn before the mistake, once it has loaded. @type {Turn | null} */
  #turn = null;
  /** The user's move, while it stands on the board. @type {Move | null} */
  pending = null;
  /** The latest move that was judged. @type {{move: Move, verdict: string} | null} */
  judged = null;

  tasks = new Tasks((problem) => {
    this.pending = null;
    this.game.refuse(problem.message);
  });

  /** @param {OpenGame} game @param {number} index Of the mistake. @param {Move} [best] */
  constructor(game, index, best) {
    this.game = game;
    this.index = index;
    this.best = best;
    this.tasks.run(async (signal) => {
      this.#turn = await game.call("undo", { count: game.turn.plies.length - index }, signal);
      redraw();
    });
  }

  get isSolved() {
    return ["best", "good"].includes(this.judged?.verdict ?? "");
  }

  /** What it changes of the board. @returns {Partial<Options>} */
  get board() {
    const { pending } = this;
    if (!this.#turn) return {};
    const { status, legal_moves: moves } = this.#turn;
    if (!pending) return { movable: status.turn, moves };
    return { placement: placementAfter(pending, status.fen), lastMove: pending, check: null };
  }

  /** @param {Move} move */
  play(move) {
    this.pending = move;
    this.judged = null;
    this.game.show({ notice: null });
    return this.tasks.replace(async (signal) => {
      this.judged = { move, verdict: await this.#verdictOn(move, signal) };
      redraw();
      if (this.isSolved) return;
      await sleep(MISS_MS, signal);
      this.pending = null;
      redraw();
    });
  }

  /** A new search could differ from the review, whose word stands. @param {Move} move @param {AbortSignal} signal */
  async #verdictOn(move, signal) {
    if (move.uci === this.best?.uci) return "best";
    if (move.uci === this.game.turn.plies[this.index].move.uci) return "same";
    return (await call("ai/review", { ...this.#turn?.game, move: move.uci }, signal)).verdict;
  }

  /** @param {string} from @param {string} to */
  explain(from, to) {
    return this.tasks.run(async (signal) => {
      const move = this.#turn && (await this.game.validate(this.#turn, { from, to }, signal));
      if (move) this.play(move);
    });
  }
}
