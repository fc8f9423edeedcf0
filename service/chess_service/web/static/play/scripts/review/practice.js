/** "Try again": the user looks for a better move. The game itself stays as it is. */

import { say } from "../say.js";
import { call } from "../service/api.js";
import { Solver } from "../solving/solver.js";
import { notation } from "../words.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Attempt, Judgement } from "../solving/solver.js" */
/** @import { Move } from "../types.js" */

export class Practice {
  /** Whether the move that solved it is the best, and not just good. */
  isBest = false;

  /** @param {OpenGame} game Its cursor is before the mistake. @param {number} index Of the mistake. @param {Move} [best] */
  constructor(game, index, best) {
    this.index = index;
    this.best = best;
    this.played = game.turn.plies[index].move;
    this.solver = new Solver(game, (attempt, signal) => this.#judge(attempt, signal));
  }

  close() {
    this.solver.close();
    this.solver.removeMoves();
  }

  /** @param {Attempt} attempt @param {AbortSignal} signal @returns {Promise<Judgement>} */
  async #judge({ move, before }, signal) {
    const parts = { move: notation(move) };
    const text = say("Try another move.");
    if (move.uci === this.played.uci) {
      return { miss: { title: say("{move} was the move in the game", parts), text } };
    }
    // A new search could differ from the review, whose word stands.
    const { verdict } =
      move.uci === this.best?.uci
        ? { verdict: "best" }
        : await call("ai/review", { ...before.game, move: move.uci }, signal);
    this.isBest = verdict === "best";
    if (this.isBest || verdict === "good") return { isSolved: true };
    return { miss: { title: say("There is a better move than {move}", parts), text } };
  }
}
