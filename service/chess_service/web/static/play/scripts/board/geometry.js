/** Between squares and places on the screen. Columns and rows count from 0 at the top left. */

import { byId } from "../dom.js";
import { state } from "../state.js";

const FILES = "abcdefgh";

/** @param {number} index */
const oriented = (index) => (state.orientation === "white" ? index : 7 - index);

/** @param {string} square */
export function placeOf(square) {
  return { column: oriented(FILES.indexOf(square[0])), row: oriented(8 - Number(square[1])) };
}

/** Null off the board. @param {number} column @param {number} row */
export function squareAt(column, row) {
  if (Math.min(column, row) < 0 || Math.max(column, row) >= 8) return null;
  return FILES[oriented(Math.floor(column))] + (8 - oriented(Math.floor(row)));
}

/** In squares and fractions of one. @param {MouseEvent} event */
export function placeOfPointer(event) {
  const { left, top, width } = byId("board").getBoundingClientRect();
  return { column: ((event.clientX - left) / width) * 8, row: ((event.clientY - top) / width) * 8 };
}

/** @param {HTMLElement} target @param {{column: number, row: number}} place */
export function put(target, { column, row }) {
  target.style.setProperty("--column", String(column));
  target.style.setProperty("--row", String(row));
}
