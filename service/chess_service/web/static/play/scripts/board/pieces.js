/** The pieces. Each keeps its element from position to position, so that CSS can glide it. */

import { element } from "../dom.js";
import { placeOf, put } from "./geometry.js";

/** @import { Colour, Move, Placement } from "../types.js" */
/** @typedef {Map<string, HTMLElement>} Elements By square. */

const FADE_MS = 200;

export class Pieces {
  layer = element("div", { class: "pieces", "aria-hidden": "true" });
  /** @type {Elements} */
  #elements = new Map();
  /** @type {Colour} */
  #orientation = "white";

  /** @param {Placement} placement @param {Colour} orientation @param {Move | null} move The one that led there. */
  draw(placement, orientation, move) {
    const flipped = this.#orientation !== orientation;
    this.#orientation = orientation;
    this.layer.classList.toggle("still", flipped);

    const unmatched = this.#elements;
    this.#elements = new Map();
    for (const [square, piece] of placement) {
      if (unmatched.get(square)?.dataset.piece === piece) this.#place(square, square, unmatched);
    }
    for (const [square, piece] of placement) {
      if (this.#elements.has(square)) continue;
      const promoted = move?.promotion && move.to === square && unmatched.has(move.from);
      const origin = promoted ? move.from : nearest(piece, square, unmatched);
      const figure = this.#place(origin, square, unmatched);
      figure.dataset.piece = piece;
      figure.classList.add("moved");
      setTimeout(() => figure.classList.remove("moved"), FADE_MS);
    }
    for (const figure of unmatched.values()) {
      figure.classList.add("taken");
      setTimeout(() => figure.remove(), flipped ? 0 : FADE_MS);
    }
    if (flipped) this.#skipTransition();
  }

  /** Holds a piece under the pointer. @param {string} square @param {import("./geometry.js").Place} place */
  lift(square, { column, row }) {
    const figure = this.#elements.get(square);
    if (!figure) return;
    /** @param {number} centre */
    const onBoard = (centre) => Math.min(Math.max(centre - 0.5, 0.05), 6.95);
    figure.classList.add("lifted");
    put(figure, { column: onBoard(column), row: onBoard(row) });
  }

  /** Lets any held piece glide from the pointer to its square. */
  drop() {
    for (const [square, figure] of this.#elements) {
      figure.classList.remove("lifted");
      put(figure, placeOf(square, this.#orientation));
    }
  }

  /**
   * Stands the element from `origin` on `square`, or a new one if there is none.
   * @param {string} origin
   * @param {string} square
   * @param {Elements} unmatched
   */
  #place(origin, square, unmatched) {
    const figure =
      unmatched.get(origin) ?? this.layer.appendChild(element("div", { class: "piece" }));
    unmatched.delete(origin);
    this.#elements.set(square, figure);
    if (!figure.matches(".lifted")) put(figure, placeOf(square, this.#orientation));
    return figure;
  }

  /** Has the browser take the present places as given, with no glide towards them. */
  #skipTransition() {
    this.layer.getBoundingClientRect();
    this.layer.classList.remove("still");
  }
}

/** @param {string} piece @param {string} square @param {Elements} unmatched */
function nearest(piece, square, unmatched) {
  const goal = placeOf(square, "white");
  /** @param {string} origin */
  const distance = (origin) => {
    const { column, row } = placeOf(origin, "white");
    return Math.hypot(column - goal.column, row - goal.row);
  };
  const alike = [...unmatched.keys()].filter((at) => unmatched.get(at)?.dataset.piece === piece);
  return alike.sort((one, other) => distance(one) - distance(other))[0] ?? "";
}
