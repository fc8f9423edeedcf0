/** Playing by keyboard: the arrows go from square to square, and Enter or Space acts on one. */

import { placeOf } from "./geometry.js";
import { squareOfEvent } from "./squares.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./board.js").Board} board */
export function listenToKeyboard(board) {
  board.squares.layer.addEventListener("keydown", (event) => {
    const square = squareOfEvent(event);
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      const [across, down] = STEPS[event.key];
      const { column, row } = placeOf(square, board.options.orientation);
      board.squares.focus({ column: column + across, row: row + down });
    } else if (event.key === "Enter" || event.key === " ") {
      board.activate(square);
    } else if (event.key === "Escape") {
      board.select(null);
    } else {
      return;
    }
    event.preventDefault();
  });
}
