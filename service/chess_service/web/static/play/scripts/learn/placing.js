/** A task in which pieces are put on their starting squares. That is no move, so no rule applies. */

import { placementOf } from "../position.js";
import { redraw } from "../redraw.js";
import { say } from "../say.js";
import { notQuite } from "../solving/solver.js";
import { playSound } from "../sounds.js";

/** @import { Miss } from "../solving/solver.js" */
/** @import { Move } from "../types.js" */
/** @import { Task } from "./task.js" */

const WHITES_ROWS = [..."abcdefgh"].flatMap((file) => [`${file}1`, `${file}2`]);

/** To a lesson it looks like a `Solver`. */
export class Placing {
  /** @type {Move[]} */
  moves = [];
  /** @type {Miss | null} */
  miss = null;
  isBusy = false;
  #placement;
  /** Where the loose pieces stand. */
  #loose;
  /** The piece that each empty square waits for. */
  #homes;

  /** @param {Task} task */
  constructor({ fen, solution }) {
    const steps = solution.split(" ").map((uci) => [uci.slice(0, 2), uci.slice(2)]);
    this.#placement = placementOf(fen);
    this.#loose = new Set(steps.map(([from]) => from));
    this.#homes = new Map(steps.map(([from, to]) => [to, this.#placement.get(from)]));
  }

  get isSolved() {
    return this.#loose.size === 0;
  }

  get board() {
    const empty = WHITES_ROWS.filter((square) => !this.#placement.has(square));
    const moves = [...this.#loose].flatMap((from) => empty.map((to) => this.#move(from, to)));
    const movable = this.isSolved ? null : /** @type {const} */ ("white");
    return {
      placement: new Map(this.#placement),
      lastMove: this.moves.at(-1) ?? null,
      check: null,
      movable,
      moves,
    };
  }

  /** A right move from here. */
  get next() {
    return this.board.moves.find(({ from, to }) => this.#isHome(from, to));
  }

  /** @param {Move} move */
  play({ from, to }) {
    this.explain(from, to);
  }

  /** @param {string} from @param {string} to */
  explain(from, to) {
    if (!this.#loose.has(from)) this.miss = notQuite(say("That piece is in its place already."));
    else if (this.#isHome(from, to)) this.#put(from, to);
    else {
      const text = say("That piece does not start on {square}.", { square: to });
      this.miss = { ...notQuite(text), squares: [to] };
    }
    redraw();
  }

  close() {}

  /** @param {string} from @param {string} to */
  #put(from, to) {
    this.miss = null;
    this.moves.push(this.#move(from, to));
    this.#placement.set(to, this.#placement.get(from) ?? "").delete(from);
    this.#loose.delete(from);
    this.#homes.delete(to);
    playSound("move");
  }

  /** @param {string} from @param {string} to */
  #isHome(from, to) {
    return this.#homes.get(to) === this.#placement.get(from);
  }

  /** @param {string} from @param {string} to @returns {Move} */
  #move(from, to) {
    return { from, to, uci: from + to, san: to, piece: this.#placement.get(from)?.[1] ?? "" };
  }
}
