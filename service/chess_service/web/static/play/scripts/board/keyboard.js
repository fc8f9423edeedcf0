/** Playing by keyboard: the arrows go from square to square, and Enter or Space acts on one. */

import { byId } from "../dom.js";
import { activate, select } from "./board.js";
import { placeOf, squareAt } from "./geometry.js";
import { focusSquare, squareOfEvent } from "./squares.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listenToKeyboard() {
  byId("squares").addEventListener("keydown", (event) => {
    const square = squareOfEvent(event);
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      const [across, down] = STEPS[event.key];
      const { column, row } = placeOf(square);
      focusSquare(squareAt(column + across, row + down) ?? square);
    } else if (event.key === "Enter" || event.key === " ") {
      activate(square);
    } else if (event.key === "Escape") {
      select(null);
    } else {
      return;
    }
    event.preventDefault();
  });
}
