/** The API's values in English. */

/** @import { Level, Move, Status } from "./types.js" */

/** @type {Record<string, string>} */
export const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** @type {Record<string, string>} */
const DRAWS = {
  stalemate: "Stalemate: the side to move has no legal move, and is not in check.",
  insufficient_material: "Neither side has enough pieces left to give checkmate.",
  dead_position: "No series of moves can lead to checkmate any more.",
  threefold_repetition: "The same position has come up three times.",
  fivefold_repetition: "The same position has come up five times.",
  fifty_moves: "Fifty moves have passed without a capture or a pawn move.",
  seventy_five_moves: "Seventy-five moves have passed without a capture or a pawn move.",
  agreement: "Both sides agreed to a draw.",
  resignation: "One side resigned, but the other could not have given checkmate.",
  timeout: "One side ran out of time, but the other could not have given checkmate.",
};

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string} piece Such as "wk". */
export function pieceName(piece) {
  return `${piece[0] === "w" ? "white" : "black"} ${KINDS[piece[1]]}`;
}

/** @param {Move} move @param {string} mover */
export function spokenMove(move, mover) {
  const parts = move.castling
    ? [`${mover} castles ${move.san.startsWith("O-O-O") ? "queenside" : "kingside"}`]
    : [`${mover} ${KINDS[move.piece]} from ${move.from} to ${move.to}`];
  if (move.captured) parts.push(`takes the ${KINDS[move.captured]} on ${move.captured_square}`);
  if (move.promotion) parts.push(`becomes a ${KINDS[move.promotion]}`);
  if (move.san.endsWith("+")) parts.push("check");
  if (move.san.endsWith("#")) parts.push("checkmate");
  return `${capitalised(parts.join(", "))}.`;
}

/** @param {Level} level */
export function aboutLevel({ level, elo }) {
  return `Level ${level} · ${elo}`;
}

/** Why a game is over. @param {Status} status */
export function whyOver({ termination, winner }) {
  const loser = winner === "white" ? "Black" : "White";
  if (termination === "adjudication") return "That is the result recorded for this game.";
  if (termination === "checkmate") return `Checkmate: ${loser}'s king has no way out.`;
  if (winner && termination === "resignation") return `${loser} resigned.`;
  if (winner && termination === "timeout") return `${loser} ran out of time.`;
  return DRAWS[termination ?? ""] ?? `Ended by ${termination?.replaceAll("_", " ")}.`;
}
