/** Moving by mouse, finger, pen or keyboard. */

import { placeOf, squareAt } from "./geometry.js";

/**
 * @typedef {object} Board As much of it as input acts on.
 * @property {import("./squares.js").Squares} squares
 * @property {import("./pieces.js").Pieces} pieces
 * @property {{orientation: import("../types.js").Colour}} options
 * @property {string | null} selected
 * @property {(square: string | null) => void} select
 * @property {(square: string) => void} activate
 * @property {(square: string) => void} moveTo
 */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A tap may wobble by this much without becoming a drag. */
const DRAG_THRESHOLD_PX = 5;

/** @param {Board} board */
export function listenToPointer(board) {
  const { layer } = board.squares;
  /** @type {{square: string, down: PointerEvent, wasSelected: boolean, dragged: boolean} | null} */
  let press = null;

  layer.addEventListener("pointerdown", begin);
  addEventListener("pointermove", drag);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", cancel);
  layer.addEventListener("contextmenu", (event) => {
    if (!press) return;
    event.preventDefault();
    if (press.down.pointerType === "mouse") cancel();
  });
  // The focus stays off the board, which leaves the arrow keys to the move list.
  layer.addEventListener("mousedown", (event) => event.preventDefault());
  // Screen readers click without a pointer.
  layer.addEventListener("click", (event) => {
    const square = squareOfEvent(event);
    if (square && event.detail === 0) board.activate(square);
  });

  /** @param {PointerEvent} event */
  function begin(event) {
    const square = squareOfEvent(event);
    if (!square || !event.isPrimary || event.button !== 0) return;
    press = { square, down: event, wasSelected: square === board.selected, dragged: false };
    if (!press.wasSelected) board.activate(square);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (event.pointerId !== press?.down.pointerId || press.square !== board.selected) return;
    const { clientX, clientY } = press.down;
    press.dragged ||=
      Math.hypot(event.clientX - clientX, event.clientY - clientY) > DRAG_THRESHOLD_PX;
    if (!press.dragged) return;
    board.pieces.lift(press.square, placeUnder(event));
    board.squares.hover(squareAt(placeUnder(event), board.options.orientation));
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { square, wasSelected, dragged } = press;
    const target = dragged ? squareAt(placeUnder(event), board.options.orientation) : square;
    if (square === board.selected) {
      if (target && target !== square) board.moveTo(target);
      else if (!target || wasSelected) board.select(null);
    }
    cancel();
  }

  function cancel() {
    press = null;
    board.squares.hover(null);
    board.pieces.drop();
  }

  /** In squares and fractions of one. @param {PointerEvent} event */
  function placeUnder({ clientX, clientY }) {
    const { left, top, width } = layer.getBoundingClientRect();
    return { column: ((clientX - left) / width) * 8, row: ((clientY - top) / width) * 8 };
  }
}

/** The arrows go from square to square, and Enter or Space acts on one. @param {Board} board */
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

/** @param {Event} event */
function squareOfEvent({ target }) {
  return target instanceof HTMLElement ? target.dataset.square : undefined;
}
