/** An arrow over the board, for a hint or a threat. */

import { typedById } from "../dom.js";
import { placeOf } from "./geometry.js";

// In squares.
const SHAFT = 0.09;
const HEAD_WIDTH = 0.27;
const HEAD_LENGTH = 0.42;
const TAIL_GAP = 0.3;

const arrow = typedById("arrow", SVGPolygonElement);

/** @param {import("../types.js").Move | null | undefined} move @param {boolean} isThreat */
export function drawArrow(move, isThreat) {
  arrow.parentElement?.classList.toggle("threat", isThreat);
  if (!move) return arrow.removeAttribute("points");
  const from = placeOf(move.from);
  const to = placeOf(move.to);
  const [across, down] = [to.column - from.column, to.row - from.row];
  const length = Math.hypot(across, down);
  const neck = length - HEAD_LENGTH;
  const side = [
    [TAIL_GAP, SHAFT],
    [neck, SHAFT],
    [neck, HEAD_WIDTH],
  ];
  const outline = [...side, [length, 0], ...side.map(([x, y]) => [x, -y]).reverse()];
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  arrow.setAttribute("points", outline.join(" "));
  arrow.setAttribute(
    "transform",
    `translate(${from.column + 0.5} ${from.row + 0.5}) rotate(${degrees})`,
  );
}
