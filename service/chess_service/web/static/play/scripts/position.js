/** The position on show, put together from what the service said. */

import { state } from "./state.js";

/** @import { Colour, Move, Placement, Ply } from "./types.js" */

const STANDARD_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

/** @returns {{placement: Placement, move: Move | null, check: string | null}} */
export function shownPosition() {
  const { turn, viewing, pending } = state;
  if (viewing === 0) {
    return {
      placement: placementOf(turn.game.start_fen ?? STANDARD_START),
      move: null,
      check: null,
    };
  }
  if (pending) return { placement: after(pending, turn.status.fen), move: pending, check: null };
  const ply = shownPlies().at(-1);
  const { fen, check_square: check } = ply ?? turn.status;
  return { placement: placementOf(fen), move: ply?.move ?? null, check };
}

export function shownPlies() {
  return state.turn.plies.slice(0, state.viewing ?? undefined);
}

/** @param {Ply} ply @returns {Colour} */
export function moverOf(ply) {
  return ply.fen.split(" ")[1] === "w" ? "black" : "white";
}

/** Where the moving piece lands, which in Chess960 castling is not `to`. @param {Move} move */
export function landingOf(move) {
  return move.castling?.king_to ?? move.to;
}

/** @param {string} fen @returns {Placement} */
function placementOf(fen) {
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
function after(move, fen) {
  const placement = placementOf(fen);
  const colour = fen.split(" ")[1];
  for (const square of [move.from, move.captured_square, move.castling?.rook_from]) {
    if (square) placement.delete(square);
  }
  if (move.castling) placement.set(move.castling.rook_to, `${colour}r`);
  return placement.set(landingOf(move), colour + (move.promotion ?? move.piece));
}
