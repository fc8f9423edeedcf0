/** A move's annotations as the user reads them. */

/** @import { Arrow, Notes } from "../types.js" */

/** By their numbers in PGN. The first six judge the move, and most others the position. @type {Record<number, string>} */
const GLYPHS = {
  ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞" },
  ...{ 14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+", 22: "⊙", 23: "⊙", 32: "⟳" },
  ...{ 33: "⟳", 36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=∞", 45: "=∞", 132: "⇄", 133: "⇄" },
  ...{ 138: "⊕", 139: "⊕", 140: "∆", 146: "N" },
};
/** Arrows and marked squares, as in `[%cal Gg1f3,Rd8h4]` and `[%csl Ge4]`. */
const DRAWING = /\[%c[as]l\s[^\]]*\]/g;

/** @param {number} nag */
export function judgesMove(nag) {
  return nag >= 1 && nag <= 6;
}

/** @param {number} nag */
export function glyphOf(nag) {
  return GLYPHS[nag] ?? `$${nag}`;
}

/** What follows the move, as in "Bc4!? ±". @param {Notes} notes */
export function glyphsOf({ nags = [] }) {
  const others = nags.filter((nag) => !judgesMove(nag)).map(glyphOf);
  return [nags.filter(judgesMove).map(glyphOf).join(""), ...others].join(" ");
}

/** A comment without its drawings. @param {string} [comment] */
export function proseOf(comment = "") {
  return comment.replace(DRAWING, "").trim();
}

/** The drawings of a comment, as it has them. @param {string} [comment] */
export function drawingsOf(comment = "") {
  return comment.match(DRAWING)?.join(" ") ?? "";
}

/** What a comment draws on the board. @param {Notes} notes @returns {{arrows: Arrow[], squares: string[]}} */
export function shapesOf({ comment }) {
  const shapes = [...drawingsOf(comment).matchAll(/([A-Z])([a-h][1-8])([a-h][1-8])?/g)];
  return {
    arrows: shapes.flatMap(([, colour, from, to]) =>
      to && to !== from ? { from, to, kind: colour === "R" ? "threat" : "drawn" } : [],
    ),
    squares: shapes.flatMap(([, , square, to]) => (to ? [] : square)),
  };
}

/** Such as "1:05:00" or "9:58". @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, index) => String(part).padStart(index ? 2 : 1, "0"))
    .join(":");
}
