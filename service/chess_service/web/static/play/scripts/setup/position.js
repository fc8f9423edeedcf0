/** A position that is being put together, which need not be legal. */

import { placementOf } from "../position.js";

/** @import { Colour } from "../types.js" */

/** Where the king and the rook of each castling right must stand. @type {Record<string, string[]>} */
const HOMES = { K: ["e1", "h1"], Q: ["e1", "a1"], k: ["e8", "h8"], q: ["e8", "a8"] };

export class Position {
  /** @param {string} fen */
  constructor(fen) {
    const [, side, rights = ""] = fen.split(" ");
    this.placement = placementOf(fen);
    /** @type {Colour} */
    this.turn = side === "b" ? "black" : "white";
    /** The rights that are lost although king and rook are at home. */
    this.lost = new Set(this.possibleRights.filter((right) => !rights.includes(right)));
  }

  get possibleRights() {
    return Object.keys(HOMES).filter((right) => {
      const colour = right < "a" ? "w" : "b";
      const [king, rook] = HOMES[right].map((square) => this.placement.get(square));
      return king === `${colour}k` && rook === `${colour}r`;
    });
  }

  get fen() {
    const ranks = [..."87654321"].map((rank) =>
      [..."abcdefgh"].map((file) => letterOf(this.placement.get(file + rank))).join(""),
    );
    const board = ranks.join("/").replace(/\.+/g, (gap) => String(gap.length));
    const rights = this.possibleRights.filter((right) => !this.lost.has(right)).join("");
    return `${board} ${this.turn[0]} ${rights || "-"} - 0 1`;
  }

  /** A piece takes its like off the square again, and a side's king moves. @param {string} square @param {string} piece Empty to clear. */
  put(square, piece) {
    const { placement } = this;
    if (!piece || placement.get(square) === piece) return void placement.delete(square);
    for (const [other, standing] of placement) {
      if (standing === piece && piece[1] === "k") placement.delete(other);
    }
    placement.set(square, piece);
  }

  /** @param {string} from @param {string} to */
  move(from, to) {
    const piece = this.placement.get(from);
    this.placement.delete(from);
    if (piece) this.placement.set(to, piece);
  }
}

/** @param {string} [piece] */
function letterOf(piece) {
  if (!piece) return ".";
  return piece[0] === "w" ? piece[1].toUpperCase() : piece[1];
}
