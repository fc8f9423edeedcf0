/** The pieces. Each keeps its element from position to position, so that CSS can glide it. */

import { byId, element } from "../dom.js";
import { state } from "../state.js";
import { placeOf, put } from "./geometry.js";

/** @import { Move, Placement } from "../types.js" */

const FADE_MS = 200;

const layer = byId("pieces");
/** @type {Map<string, HTMLElement>} */
let standing = new Map();
let drawnOrientation = state.orientation;

/** @param {Placement} placement @param {Move | null} move The one that led there. */
export function drawPieces(placement, move) {
  const flipped = drawnOrientation !== state.orientation;
  drawnOrientation = state.orientation;
  layer.classList.toggle("still", flipped);

  const unmatched = standing;
  standing = new Map();
  for (const [square, piece] of placement) {
    if (unmatched.get(square)?.dataset.piece === piece) claim(square, square, unmatched);
  }
  for (const [square, piece] of placement) {
    if (standing.has(square)) continue;
    const promoted = move?.promotion && move.to === square && unmatched.has(move.from);
    const origin = promoted ? move.from : nearest(piece, square, unmatched);
    const figure = claim(origin, square, unmatched);
    figure.dataset.piece = piece;
    figure.classList.add("moved");
    setTimeout(() => figure.classList.remove("moved"), FADE_MS);
  }
  for (const figure of unmatched.values()) {
    figure.classList.add("taken");
    setTimeout(() => figure.remove(), flipped ? 0 : FADE_MS);
  }
  if (flipped) settle();
}

/**
 * Stands the element from `origin` on `square`, or a new one if there is none.
 * @param {string} origin
 * @param {string} square
 * @param {Map<string, HTMLElement>} unmatched
 */
function claim(origin, square, unmatched) {
  const figure = unmatched.get(origin) ?? layer.appendChild(element("div", { class: "piece" }));
  unmatched.delete(origin);
  standing.set(square, figure);
  if (!figure.matches(".lifted")) put(figure, placeOf(square));
  return figure;
}

/** @param {string} piece @param {string} square @param {Map<string, HTMLElement>} unmatched */
function nearest(piece, square, unmatched) {
  const goal = placeOf(square);
  /** @param {string} origin */
  const distance = (origin) =>
    Math.hypot(placeOf(origin).column - goal.column, placeOf(origin).row - goal.row);
  const alike = [...unmatched.keys()].filter((at) => unmatched.get(at)?.dataset.piece === piece);
  return alike.sort((one, other) => distance(one) - distance(other))[0] ?? "";
}

/** Has the browser take the present places as given, with no glide towards them. */
function settle() {
  layer.getBoundingClientRect();
  layer.classList.remove("still");
}

/** Holds a piece under the pointer. @param {string} square @param {{column: number, row: number}} place */
export function lift(square, { column, row }) {
  const figure = standing.get(square);
  if (!figure) return;
  /** @param {number} centre */
  const onBoard = (centre) => Math.min(Math.max(centre - 0.5, 0.05), 6.95);
  figure.classList.add("lifted");
  put(figure, { column: onBoard(column), row: onBoard(row) });
}

/** Lets any held piece glide from the pointer to its square. */
export function lower() {
  for (const [square, figure] of standing) {
    figure.classList.remove("lifted");
    put(figure, placeOf(square));
  }
}
