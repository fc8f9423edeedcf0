/** Between squares and places on the screen. Columns and rows count from 0 at the top left. */

/** @import { Colour, Move } from "../types.js" */
/** @typedef {{column: number, row: number}} Place */

const FILES = "abcdefgh";

/** @param {number} index @param {Colour} orientation */
const oriented = (index, orientation) => (orientation === "white" ? index : 7 - index);

/** @param {string} square @param {Colour} orientation @returns {Place} */
export function placeOf(square, orientation) {
  return {
    column: oriented(FILES.indexOf(square[0]), orientation),
    row: oriented(8 - Number(square[1]), orientation),
  };
}

/** Null off the board. @param {Place} place @param {Colour} orientation */
export function squareAt({ column, row }, orientation) {
  if (Math.min(column, row) < 0 || Math.max(column, row) >= 8) return null;
  const [file, rank] = [column, row].map((index) => oriented(Math.floor(index), orientation));
  return FILES[file] + (8 - rank);
}

/** Where the moving piece lands, which in Chess960 castling is not `to`. @param {Move} move */
export function landingOf(move) {
  return move.castling?.king_to ?? move.to;
}

/** A king castles by going to its rook or to where it lands, unless that is a plain move too. @param {string} to @param {Move[]} moves One piece's. */
export function movesTo(to, moves) {
  const exact = moves.filter((move) => move.to === to);
  if (exact.length) return exact;
  return moves.filter(({ castling }) => castling?.king_to === to || castling?.rook_from === to);
}

/** @param {HTMLElement} target @param {Place} place */
export function put(target, { column, row }) {
  target.style.setProperty("--column", String(column));
  target.style.setProperty("--row", String(row));
  return target;
}
