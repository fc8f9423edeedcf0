/**
 * A chess board. It is given a position and the moves on offer, and reports what the user does.
 * It knows neither the rules nor the page, and has no words of its own.
 */

import { Arrows } from "./arrows.js";
import { landingOf, movesTo } from "./geometry.js";
import { listenToKeyboard, listenToPointer } from "./input.js";
import { Pieces } from "./pieces.js";
import { Promotion } from "./promotion.js";
import { Squares } from "./squares.js";

/** @import { Arrow, Colour, Move, Placement } from "../types.js" */

/**
 * @typedef {object} Options
 * @property {Placement} placement
 * @property {Colour} orientation
 * @property {Move | null} lastMove
 * @property {string | null} check The square of a king in check.
 * @property {Colour | "both" | null} movable Whose pieces can be picked up.
 * @property {Move[]} moves Where they can go.
 * @property {Record<string, string[]>} marks For each CSS class, the squares that get it.
 * @property {Arrow[]} arrows
 * @property {((square: string) => void) | null} onSquare Gets every tap, in place of moving.
 *
 * @typedef {object} Events
 * @property {(move: Move) => void} move The user chose one of `moves`.
 * @property {(from: string, to: string) => void} attempt The user tried a move that is not among them.
 * @property {(from: string, to: string) => void} change The user let go of one piece by picking up another.
 * @property {(square: string) => void} refusal The user reached for a piece that is not movable.
 * @property {(square: string, piece: string, targets: string[]) => void} selection
 *
 * @typedef {import("./squares.js").Labels & import("./promotion.js").Labels} Labels
 */

export class Board {
  /** @type {Options} */
  options = {
    placement: new Map(),
    orientation: "white",
    lastMove: null,
    check: null,
    movable: null,
    moves: [],
    marks: {},
    arrows: [],
    onSquare: null,
  };
  /** @type {string | null} */
  selected = null;
  #events;

  /** @param {HTMLElement} root @param {Events} events @param {Labels} labels */
  constructor(root, events, labels) {
    this.root = root;
    this.#events = events;
    this.squares = new Squares(labels);
    this.pieces = new Pieces();
    this.arrows = new Arrows();
    this.promotion = new Promotion(labels, (move) => this.#finish(move));
    root.classList.add("board");
    root.append(this.squares.layer, this.pieces.layer, this.arrows.layer, this.promotion.layer);
    listenToPointer(this);
    listenToKeyboard(this);
  }

  /**
   * Changes some options. A selection, a drag and an open promotion last for as long as they can
   * still lead to a move, so this may be called at any time.
   * @param {Partial<Options>} changes
   */
  set(changes) {
    const held = this.#pieceOn(this.selected);
    Object.assign(this.options, changes);
    if (held !== this.#pieceOn(this.selected) || !this.#isMovable(this.selected))
      this.selected = null;
    this.promotion.keepIfAmong(this.#movesFrom(this.selected));
    this.#draw();
  }

  /** @param {string | null} square */
  select(square) {
    this.selected = square;
    this.#draw();
    const piece = this.#pieceOn(square);
    if (square && piece) this.#events.selection(square, piece, this.#targets());
  }

  /** A tap or a key on `square`: it picks a piece up, puts it back, or moves it. @param {string} square */
  activate(square) {
    if (this.options.onSquare) return this.options.onSquare(square);
    if (square === this.selected) return this.select(null);
    if (this.#isMovable(square) && !this.#movesTo(square).length) {
      const held = this.selected;
      this.select(square);
      if (held) this.#events.change(held, square);
      return;
    }
    if (this.selected) return this.moveTo(square);
    if (this.#pieceOn(square)) this.#events.refusal(square);
  }

  /** Moves the selected piece. @param {string} to */
  moveTo(to) {
    const from = this.selected;
    const moves = this.#movesTo(to);
    if (moves[0]?.promotion) return this.promotion.open(moves, this.options);
    this.#finish(moves[0]);
    if (from && !moves.length) this.#events.attempt(from, to);
  }

  /** @param {Move} [move] */
  #finish(move) {
    this.select(null);
    if (move) this.#events.move(move);
  }

  #draw() {
    const { placement, orientation, lastMove, check, marks, arrows } = this.options;
    this.root.dataset.orientation = orientation;
    this.squares.draw(placement, orientation, {
      ...marks,
      last: lastMove ? [lastMove.from, landingOf(lastMove)] : [],
      check: [check],
      selected: [this.selected],
      target: this.#targets(),
      movable: [...placement.keys()].filter((square) => this.#isMovable(square)),
    });
    this.pieces.draw(placement, orientation, lastMove);
    this.arrows.draw(arrows, orientation);
    this.promotion.draw(orientation);
  }

  /** @param {string | null} square */
  #pieceOn(square) {
    return this.options.placement.get(square ?? "");
  }

  /** @param {string | null} square */
  #isMovable(square) {
    const { movable } = this.options;
    const piece = this.#pieceOn(square);
    return Boolean(piece) && (movable === "both" || piece?.[0] === movable?.[0]);
  }

  /** @param {string | null} square */
  #movesFrom(square) {
    return this.options.moves.filter((move) => move.from === square);
  }

  #targets() {
    return [...new Set(this.#movesFrom(this.selected).map((move) => move.to))];
  }

  /** @param {string} to */
  #movesTo(to) {
    return movesTo(to, this.#movesFrom(this.selected));
  }
}
