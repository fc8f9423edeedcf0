/** The 64 squares, which carry the marks and are what a screen reader sees of the board. */

import { element, setAttributes } from "../dom.js";
import { squareAt } from "./geometry.js";

/** @import { Colour, Placement } from "../types.js" */

/**
 * @typedef {object} Labels For screen readers.
 * @property {() => string} board
 * @property {(square: string, piece: string | undefined, marks: string[]) => string} square
 */

const EIGHT = [...Array(8).keys()];

export class Squares {
  /** A cell keeps its place on the screen. Flipping the board gives it another square. */
  #cells = EIGHT.map((row) =>
    EIGHT.map((column) =>
      element("div", { role: "gridcell", tabindex: row === 6 && column === 4 ? 0 : -1 }),
    ),
  );
  layer = element(
    "div",
    { class: "squares", role: "grid" },
    ...this.#cells.map((row) => element("div", { role: "row" }, ...row)),
  );
  #labels;

  /** @param {Labels} labels */
  constructor(labels) {
    this.#labels = labels;
  }

  /**
   * @param {Placement} placement
   * @param {Colour} orientation
   * @param {Record<string, (string | null)[]>} marked For each CSS class, its squares.
   */
  draw(placement, orientation, marked) {
    setAttributes(this.layer, { "aria-label": this.#labels.board() });
    for (const row of EIGHT) {
      for (const column of EIGHT) {
        const square = squareAt({ column, row }, orientation) ?? "";
        const piece = placement.get(square);
        const marks = Object.keys(marked).filter((mark) => marked[mark].includes(square));
        const shade = (row + column) % 2 ? "dark" : "light";
        setAttributes(this.#cells[row][column], {
          class: ["square", shade, piece ? "occupied" : "empty", ...marks].join(" "),
          "data-square": square,
          "data-rank": column === 0 && square[1],
          "data-file": row === 7 && square[0],
          "aria-label": this.#labels.square(square, piece, marks),
          "aria-selected": String(marks.includes("selected")),
        });
      }
    }
  }

  /** Marks the square under a dragged piece. @param {string | null} square */
  hover(square) {
    for (const cell of this.#cells.flat()) {
      cell.toggleAttribute("data-hovered", cell.dataset.square === square);
    }
  }

  /** Moves the focus and the board's one tab stop, unless off the board. @param {import("./geometry.js").Place} place */
  focus({ column, row }) {
    const goal = this.#cells[row]?.[column];
    if (!goal) return;
    for (const cell of this.#cells.flat()) cell.tabIndex = cell === goal ? 0 : -1;
    goal.focus();
  }
}
