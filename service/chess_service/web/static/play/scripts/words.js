/** The API's values in words. */

import { moverOf, numberOf } from "./position.js";
import { language, say, sentences } from "./say.js";

/** @import { Colour, Move, Ply, Status } from "./types.js" */

/** @param {Colour} colour */
export function colourName(colour) {
  return colour === "white" ? say("White") : say("Black");
}

/** @type {Record<string, () => string>} */
const PIECES = {
  wp: () => say("white pawn"),
  wn: () => say("white knight"),
  wb: () => say("white bishop"),
  wr: () => say("white rook"),
  wq: () => say("white queen"),
  wk: () => say("white king"),
  bp: () => say("black pawn"),
  bn: () => say("black knight"),
  bb: () => say("black bishop"),
  br: () => say("black rook"),
  bq: () => say("black queen"),
  bk: () => say("black king"),
};

/** @param {string} piece Such as "wk". */
export function pieceName(piece) {
  return PIECES[piece]();
}

/** @type {Record<string, () => string>} */
const PROMOTIONS = {
  q: () => say("Promote to a queen"),
  n: () => say("Promote to a knight"),
  r: () => say("Promote to a rook"),
  b: () => say("Promote to a bishop"),
};

/** @param {string} kind Such as "q". */
export function promotionName(kind) {
  return PROMOTIONS[kind]();
}

/** A move as the user reads it. The service gives those of a tree or a line only in English. @param {{san: string, local_san?: string}} move */
export function notation(move) {
  // Translators: The letters of king, queen, rook, bishop and knight, with spaces between.
  const letters = say("K Q R B N").split(" ");
  return move.local_san ?? move.san.replace(/[KQRBN]/g, (each) => letters["KQRBN".indexOf(each)]);
}

/** Such as "12… Nf6". @param {Ply} ply */
export function numbered(ply) {
  return `${numberOf(ply)}${moverOf(ply) === "white" ? "." : "…"}\u00a0${notation(ply.move)}`;
}

/** In pawns, or as a mate in so many moves, from White's side. @param {{cp?: number, mate?: number}} score */
export function evaluation({ cp = 0, mate }) {
  if (mate !== undefined) return mate ? `#${mate}` : "#";
  const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (cp / 100).toLocaleString(language(), { ...tenths, signDisplay: "exceptZero" });
}

/** A move as a screen reader says it. @param {Move} move @param {Colour} mover */
export function spokenMove(move, mover) {
  const { captured, captured_square: square = "", promotion, san } = move;
  const taken = captured && pieceName((mover === "white" ? "b" : "w") + captured);
  const promoted = promotion && pieceName(mover[0] + promotion);
  return sentences(
    spokenPath(move, mover),
    taken && say("{Piece} on {square} is taken.", { piece: taken, square }),
    promoted && say("Promotion: {piece}.", { piece: promoted }),
    san.endsWith("+") && say("Check."),
    san.endsWith("#") && say("Checkmate."),
  );
}

/** @param {Move} move @param {Colour} mover */
function spokenPath({ castling, san, piece, from, to }, mover) {
  const parts = { side: colourName(mover), piece: pieceName(mover[0] + piece), from, to };
  if (!castling) return say("{Piece} from {from} to {to}.", parts);
  if (san.startsWith("O-O-O")) return say("{Side} castles queenside.", parts);
  return say("{Side} castles kingside.", parts);
}

/** @param {Colour} colour */
export function toMove(colour) {
  return colour === "white" ? say("White to move") : say("Black to move");
}

/** @param {Colour} colour */
export function whoseTurn(colour) {
  return colour === "white" ? say("It is White's turn.") : say("It is Black's turn.");
}

/** @param {Status} status */
export function lastMove({ last_move: last, turn }) {
  if (!last) return null;
  const parts = { move: notation(last) };
  return turn === "white" ? say("Black played {move}.", parts) : say("White played {move}.", parts);
}

/** @param {Status} status */
export function checkWarning(status) {
  return status.check_square && say("Check: the king is under attack.");
}

/** Who won a finished game. @param {Status} status @param {Colour | null} user */
export function outcome({ winner }, user) {
  if (!winner) return say("Drawn game");
  if (winner === user) return say("You win!");
  return winner === "white" ? say("White wins") : say("Black wins");
}

/** A finished game's result in figures. @param {Status} status */
export function score({ winner }) {
  return winner ? { white: "1–0", black: "0–1" }[winner] : "½–½";
}

/** @type {Record<string, () => string>} */
const DRAWS = {
  stalemate: () => say("Stalemate: the side to move has no legal move, and is not in check."),
  insufficient_material: () => say("Neither side has enough pieces left to give checkmate."),
  dead_position: () => say("No series of moves can lead to checkmate any more."),
  threefold_repetition: () => say("The same position has come up three times."),
  fivefold_repetition: () => say("The same position has come up five times."),
  fifty_moves: () => say("Fifty moves have passed without a capture or a pawn move."),
  seventy_five_moves: () => say("Seventy-five moves have passed without a capture or a pawn move."),
  agreement: () => say("Both sides agreed to a draw."),
  resignation: () => say("One side resigned, but the other could not have given checkmate."),
  timeout: () => say("One side ran out of time, but the other could not have given checkmate."),
};

/** @param {string} termination */
export function whyDrawn(termination) {
  return DRAWS[termination]?.();
}

/** By the winner. @type {Record<Colour, Record<string, () => string>>} */
const WINS = {
  white: {
    checkmate: () => say("Checkmate: Black's king has no way out."),
    resignation: () => say("Black resigned."),
    timeout: () => say("Black ran out of time."),
  },
  black: {
    checkmate: () => say("Checkmate: White's king has no way out."),
    resignation: () => say("White resigned."),
    timeout: () => say("White ran out of time."),
  },
};

/** Why a game is over. @param {Status} status */
export function whyOver({ termination, winner }) {
  const reason = (winner ? WINS[winner] : DRAWS)[termination ?? ""];
  return reason?.() ?? say("That is the result recorded for this game.");
}
