/** Tapping and dragging, by mouse, finger or pen. */

import { squareAt } from "./geometry.js";
import { squareOfEvent } from "./squares.js";

/** A tap may wobble by this much without becoming a drag. */
const SLACK_PX = 5;

/** @param {import("./board.js").Board} board */
export function listenToPointer(board) {
  const { layer } = board.squares;
  /** @type {{square: string, down: PointerEvent, wasSelected: boolean, dragged: boolean} | null} */
  let press = null;

  layer.addEventListener("pointerdown", begin);
  addEventListener("pointermove", drag);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", abandon);
  layer.addEventListener("contextmenu", (event) => {
    if (!press) return;
    event.preventDefault();
    if (press.down.pointerType === "mouse") abandon();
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
    press.dragged ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLACK_PX;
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
    abandon();
  }

  function abandon() {
    press = null;
    board.squares.hover(null);
    board.pieces.lower();
  }

  /** In squares and fractions of one. @param {PointerEvent} event */
  function placeUnder({ clientX, clientY }) {
    const { left, top, width } = layer.getBoundingClientRect();
    return { column: ((clientX - left) / width) * 8, row: ((clientY - top) / width) * 8 };
  }
}
