/**
 * Moves chosen during the friend's turn. The position that they are for is not known yet, so any
 * square within a piece's reach may be chosen, and the service's legal moves decide later.
 */

import { movesTo } from "../board/geometry.js";

/** @import { Colour, Move, Placement } from "../types.js" */

/** Whether a piece can go so many files and ranks. @type {Record<string, (files: number, ranks: number) => boolean>} */
const MOVEMENTS = {
  n: (files, ranks) => files * ranks === 2,
  b: (files, ranks) => files === ranks,
  r: (files, ranks) => files * ranks === 0,
  q: (files, ranks) => files === ranks || files * ranks === 0,
  k: (files, ranks) => Math.max(files, ranks) === 1,
};

const SQUARES = [..."12345678"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

/** @param {Placement} placement @param {Colour} colour @param {string} fen For the castling rights. @returns {Move[]} */
export function premoves(placement, colour, fen) {
  const mayCastle = (colour === "white" ? /[A-Z]/ : /[a-z]/).test(fen.split(" ")[2]);
  return [...placement]
    .filter(([, piece]) => piece[0] === colour[0])
    .flatMap(([from, piece]) =>
      SQUARES.filter((to) => placement.get(to) !== `${piece[0]}k`)
        .filter((to) => reaches(placement, from, to) || (mayCastle && castles(placement, from, to)))
        .flatMap((to) => movesOf(piece[1], from, to)),
    );
}

/** A pawn that reaches the last rank has one for each promotion. @param {string} piece @param {string} from @param {string} to @returns {Move[]} */
function movesOf(piece, from, to) {
  const move = { from, to, piece, uci: from + to, san: "" };
  if (piece !== "p" || !"18".includes(to[1])) return [move];
  return [..."qrbn"].map((promotion) => ({ ...move, promotion, uci: move.uci + promotion }));
}

/** The legal move that a premove stands for. @param {Move} premove @param {Move[]} legal */
export function legalMoveFor({ from, to, promotion }, legal) {
  const moves = legal.filter((move) => move.from === from);
  return movesTo(to, moves).find((move) => move.promotion === promotion);
}

/** The friend's pieces may leave the way, and the user's may be taken, but not passed. @param {Placement} placement @param {string} from @param {string} to */
function reaches(placement, from, to) {
  const [owner, kind] = placement.get(from) ?? "";
  const [across, up] = [0, 1].map((axis) => to.charCodeAt(axis) - from.charCodeAt(axis));
  const [files, ranks] = [Math.abs(across), Math.abs(up)];
  if (kind === "p") {
    const [forward, home] = owner === "w" ? [up, "2"] : [-up, "7"];
    if (!files && placement.get(to)?.[0] === owner) return false;
    return (forward === 1 && files <= 1) || (forward === 2 && !files && from[1] === home);
  }
  if (from === to || !MOVEMENTS[kind](files, ranks)) return false;
  const stride = Math.sign(across) + 8 * Math.sign(up);
  const between = Array.from(
    { length: kind === "n" ? 0 : Math.max(files, ranks) - 1 },
    (_, step) => SQUARES[SQUARES.indexOf(from) + stride * (step + 1)],
  );
  return between.every((square) => placement.get(square)?.[0] !== owner);
}

/** @param {Placement} placement @param {string} from @param {string} to */
function castles(placement, from, to) {
  const [owner, kind] = placement.get(from) ?? "";
  if (kind !== "k" || from[1] !== to[1]) return false;
  return placement.has(to) ? placement.get(to) === `${owner}r` : "cg".includes(to[0]);
}
