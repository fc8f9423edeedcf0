/** Positions, put together from what the service said. */

/** @import { Arrow, Colour, Move, Placement, Ply, Status } from "./types.js" */

export const START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
export const COLOURS = /** @type {const} */ (["white", "black"]);

/** @param {Colour} colour @returns {Colour} */
export function opposite(colour) {
  return colour === "white" ? "black" : "white";
}

/** The move that led to `status`. @param {Status} status @returns {Ply} */
export function plyOf({ last_move: move, fen, check_square }) {
  return { move: /** @type {Move} */ (move), fen, check_square };
}

/** @param {Ply} ply @returns {Colour} */
export function moverOf(ply) {
  return ply.fen.split(" ")[1] === "w" ? "black" : "white";
}

/** The number that the move has on a score sheet. @param {Ply} ply */
export function numberOf(ply) {
  return Number(ply.fen.split(" ")[5]) - (moverOf(ply) === "black" ? 1 : 0);
}

/** @param {string} fen @returns {Placement} */
export function placementOf(fen) {
  const letters = fen
    .split(" ")[0]
    .replaceAll("/", "")
    .replace(/\d/g, (gap) => ".".repeat(Number(gap)));
  const placement = new Map();
  [...letters].forEach((letter, index) => {
    const kind = letter.toLowerCase();
    const square = "abcdefgh"[index % 8] + (8 - Math.floor(index / 8));
    if (letter !== ".") placement.set(square, (letter === kind ? "b" : "w") + kind);
  });
  return placement;
}

/**
 * A move names every square that it changes, so it can be shown without waiting for the service.
 * @param {Move} move
 * @param {string} fen
 */
export function placementAfter(move, fen) {
  const placement = placementOf(fen);
  const colour = fen.split(" ")[1];
  for (const square of [move.from, move.captured_square, move.castling?.rook_from]) {
    if (square) placement.delete(square);
  }
  if (move.castling) placement.set(move.castling.rook_to, `${colour}r`);
  return placement.set(move.castling?.king_to ?? move.to, colour + (move.promotion ?? move.piece));
}

/** @param {Arrow | string} move A string is UCI. @param {string} [kind] @returns {Arrow} */
export function arrowOf(move, kind) {
  if (typeof move === "string") return { from: move.slice(0, 2), to: move.slice(2, 4), kind };
  return { from: move.from, to: move.to, kind };
}
