/** One go at one puzzle. */

import { arrowOf } from "../position.js";
import { redraw } from "../redraw.js";
import { language, say, sentences } from "../say.js";
import { call } from "../service/api.js";
import { Solver } from "../solving/solver.js";
import { playSound } from "../sounds.js";
import { notation } from "../words.js";
import { motifWords } from "./motifs.js";
import { DAY_MS, MINUTE_MS, recordAttempt } from "./puzzles.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Puzzle } from "../review/training.js" */
/** @import { Result } from "../solving/card.js" */
/** @import { Attempt, Judgement } from "../solving/solver.js" */
/** @import { Action, Message } from "../types.js" */

export class PuzzleAttempt {
  /** The first wrong move settles it, and so does being shown a move. @type {Result} */
  result = "open";
  /** When the puzzle comes back. @type {number | null} */
  #due = null;
  #isHinted = false;
  /** Which of the user's moves has been given away. */
  #shown = -1;
  /** To the position in which it was solved. @type {number[]} */
  #route = [];
  /** Of the solution, once there is one in the page's language. @type {string | undefined} */
  #explanation;
  #game;

  /** @param {OpenGame} game @param {Puzzle} puzzle */
  constructor(game, puzzle) {
    this.#game = game;
    this.puzzle = puzzle;
    if (puzzle.language === language()) this.#explanation = puzzle.message;
    this.solver = new Solver(game, (attempt) => this.#judge(attempt));
    game.setOrientation(puzzle.solver);
    this.solver.setUp(puzzle.before, puzzle.mistake);
  }

  /** @param {Action} onward @returns {Message} */
  message(onward) {
    const { isSolved, isBusy, miss, moves } = this.solver;
    if (isSolved) return this.#success(onward);
    const help = this.#isHinted
      ? { label: say("Show the move"), run: () => this.#showMove() }
      : { label: say("Hint"), run: () => this.#hint() };
    const wanted = this.puzzle.solution[2 * moves.length];
    const isShown = this.#shown === moves.length && !isBusy;
    const arrows = isShown ? [arrowOf(wanted)] : [];
    const always = { arrows, actions: [{ ...onward, label: say("Skip") }, help] };
    const hint = this.#isHinted ? this.#hintText() : undefined;
    if (miss) {
      return { ...miss, text: sentences(miss.text, hint), tone: "warning", ...always };
    }
    const title = moves.length
      ? say("Right! Keep going.")
      : this.puzzle.solver === "white"
        ? say("Find the best move for White")
        : say("Find the best move for Black");
    return { title, text: hint, king: this.puzzle.solver, ...always };
  }

  /** @param {Attempt} attempt @returns {Judgement} */
  #judge({ move, moves, after }) {
    const [wanted, reply] = this.puzzle.solution.slice(2 * (moves.length - 1));
    const isMate = after.status.termination === "checkmate";
    if (move.uci !== wanted && !isMate) {
      this.#settle("failed");
      const title = say("There is a better move than {move}", { move: notation(move) });
      return { miss: { title, text: say("Try another move.") } };
    }
    if (reply && !isMate) return { reply };
    this.#route = this.#game.node.route;
    this.#settle("solved");
    playSound("alert");
    return { isSolved: true };
  }

  /** @param {Result} result */
  #settle(result) {
    if (this.result !== "open") return;
    this.result = result;
    this.#due = recordAttempt(this.puzzle, result === "solved");
  }

  #hint() {
    this.#isHinted = true;
    this.solver.miss = null;
    redraw();
  }

  #hintText() {
    const words = motifWords(this.puzzle.motifs[0]);
    if (!words) return say("Look at every check, capture and threat.");
    return say("{name}: {meaning}", words);
  }

  #showMove() {
    this.#settle("failed");
    this.#shown = this.solver.moves.length;
    this.#hint();
  }

  /** The saved sentence may be in another language, and a hint says the same. @param {Node} start */
  async #explain(start) {
    const game = this.#game;
    await game.goTo(start);
    if (this.#explanation) return;
    await game.cursorTasks.run(async (signal) => {
      const { move, message } = await call("ai/hint", game.gameAt(start), signal);
      if (move.uci === this.puzzle.solution[0]) this.#explanation = message;
      redraw();
    });
  }

  /** @param {Action} onward @returns {Message} */
  #success(onward) {
    const { motifs, solution } = this.puzzle;
    const idea = motifs.length ? this.#hintText() : undefined;
    const title = this.result === "solved" ? say("Solved!") : say("That is the solution");
    const [start, end] = [this.#game.root.children[0], this.#game.root.at(this.#route)];
    // The service's sentence names the pieces where they stood at the start.
    if (this.#game.node === start) {
      const text = this.#explanation ?? idea;
      const actions = [{ label: say("Show the end"), run: () => this.#game.goTo(end) }, onward];
      return { title, text, tone: "good", arrows: [arrowOf(solution[0])], actions };
    }
    const later = this.#due && say("This puzzle comes back {when}.", { when: fromNow(this.#due) });
    const actions = [{ label: say("Explain"), run: () => this.#explain(start) }, onward];
    return { title, text: sentences(idea, later), tone: "good", actions };
  }
}

/** Such as "in 10 minutes" or "tomorrow". @param {number} time */
export function fromNow(time) {
  const words = new Intl.RelativeTimeFormat(language(), { numeric: "auto" });
  const minutes = Math.max(Math.round((time - Date.now()) / MINUTE_MS), 1);
  if (minutes < 60) return words.format(minutes, "minute");
  if (minutes < 20 * 60) return words.format(Math.round(minutes / 60), "hour");
  return words.format(Math.round((minutes * MINUTE_MS) / DAY_MS), "day");
}
