/** Arrows over the board, such as for a hint or a threat. */

import { svgElement } from "../dom.js";
import { placeOf } from "./geometry.js";

/** @import { Arrow, Colour } from "../types.js" */

// In squares.
const SHAFT = 0.09;
const HEAD_WIDTH = 0.27;
const HEAD_LENGTH = 0.42;
const TAIL_GAP = 0.3;

export class Arrows {
  layer = svgElement("svg", { class: "arrows", viewBox: "0 0 8 8", "aria-hidden": "true" });

  /** @param {Arrow[]} arrows @param {Colour} orientation */
  draw(arrows, orientation) {
    this.layer.replaceChildren(...arrows.map((arrow) => shapeOf(arrow, orientation)));
  }
}

/** @param {Arrow} arrow @param {Colour} orientation */
function shapeOf(arrow, orientation) {
  const from = placeOf(arrow.from, orientation);
  const to = placeOf(arrow.to, orientation);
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
  return svgElement("polygon", {
    class: arrow.kind,
    points: outline.join(" "),
    transform: `translate(${from.column + 0.5} ${from.row + 0.5}) rotate(${degrees})`,
  });
}
