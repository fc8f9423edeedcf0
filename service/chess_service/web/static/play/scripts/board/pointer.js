/** Tapping and dragging, by mouse, finger or pen. */

import { byId } from "../dom.js";
import { activate, moveTo, select, selection } from "./board.js";
import { placeOfPointer, squareAt } from "./geometry.js";
import { lift, lower } from "./pieces.js";
import { hover, squareOfEvent } from "./squares.js";

/** A tap may wobble by this much without becoming a drag. */
const SLACK_PX = 5;

/** @type {{square: string, down: PointerEvent, wasSelected: boolean, dragged: boolean} | null} */
let press = null;

export function listenToPointer() {
  const squares = byId("squares");
  squares.addEventListener("pointerdown", (event) => {
    if (event.isPrimary && event.button === 0) begin(event);
  });
  addEventListener("pointermove", drag);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", abandon);
  squares.addEventListener("contextmenu", (event) => {
    if (!press) return;
    event.preventDefault();
    if (press.down.pointerType === "mouse") abandon();
  });
  // The focus stays off the board, which leaves the arrow keys to the move list.
  squares.addEventListener("mousedown", (event) => event.preventDefault());
  // Screen readers click without a pointer.
  squares.addEventListener("click", (event) => {
    const square = squareOfEvent(event);
    if (square && event.detail === 0) activate(square);
  });
}

/** @param {PointerEvent} event */
function begin(event) {
  const square = squareOfEvent(event);
  if (!square) return;
  press = { square, down: event, wasSelected: square === selection(), dragged: false };
  if (!press.wasSelected) activate(square);
}

/** @param {PointerEvent} event */
function drag(event) {
  if (event.pointerId !== press?.down.pointerId || press.square !== selection()) return;
  const { clientX, clientY } = press.down;
  press.dragged ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLACK_PX;
  if (!press.dragged) return;
  const place = placeOfPointer(event);
  lift(press.square, place);
  hover(squareAt(place.column, place.row));
}

/** @param {PointerEvent} event */
function release(event) {
  if (event.pointerId !== press?.down.pointerId) return;
  const { square, wasSelected, dragged } = press;
  const { column, row } = placeOfPointer(event);
  const target = dragged ? squareAt(column, row) : square;
  if (square === selection()) {
    if (target && target !== square) moveTo(target);
    else if (!target || wasSelected) select(null);
  }
  abandon();
}

function abandon() {
  press = null;
  hover(null);
  lower();
}
