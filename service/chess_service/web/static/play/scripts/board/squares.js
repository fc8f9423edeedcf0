/** The 64 squares, which carry the marks and are what a screen reader sees of the board. */

import { byId, element } from "../dom.js";
import { pieceName } from "../words.js";
import { placeOf, squareAt } from "./geometry.js";

const EIGHT = [...Array(8).keys()];

// A cell keeps its place on the screen. Flipping the board gives it another square.
const cells = EIGHT.map((row) =>
  EIGHT.map((column) =>
    element("div", {
      role: "gridcell",
      class: (row + column) % 2 ? "square" : "square light",
      tabindex: row === 6 && column === 4 ? "0" : "-1",
    }),
  ),
);
byId("squares").append(...cells.map((row) => element("div", { role: "row" }, ...row)));

/**
 * @param {import("../types.js").Placement} placement
 * @param {Record<string, (string | null | undefined)[]>} marks For each CSS class, its squares.
 */
export function drawSquares(placement, marks) {
  for (const row of EIGHT) {
    for (const column of EIGHT) {
      const cell = cells[row][column];
      const square = squareAt(column, row) ?? "";
      const piece = placement.get(square);
      cell.dataset.square = square;
      if (column === 0) cell.dataset.rank = square[1];
      if (row === 7) cell.dataset.file = square[0];
      cell.classList.toggle("occupied", Boolean(piece));
      for (const [mark, squares] of Object.entries(marks)) {
        cell.classList.toggle(mark, squares.includes(square));
      }
      const label = [square, piece ? pieceName(piece) : "empty"];
      if (cell.matches(".check")) label.push("in check");
      if (cell.matches(".target")) label.push("possible move");
      cell.setAttribute("aria-label", label.join(", "));
      cell.setAttribute("aria-selected", String(cell.matches(".selected")));
    }
  }
}

/** Marks the square under a dragged piece. @param {string | null} square */
export function hover(square) {
  for (const cell of cells.flat()) cell.classList.toggle("hovered", cell.dataset.square === square);
}

/** Gives `square` the focus and the board's one tab stop. @param {string} square */
export function focusSquare(square) {
  const { row, column } = placeOf(square);
  for (const cell of cells.flat()) cell.tabIndex = cell === cells[row][column] ? 0 : -1;
  cells[row][column].focus();
}

/** @param {Event} event */
export function squareOfEvent({ target }) {
  return target instanceof HTMLElement ? target.dataset.square : undefined;
}
