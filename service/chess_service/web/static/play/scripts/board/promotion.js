/** The choice of a piece for a pawn, shown down the file on which it promotes. */

import { byId, element } from "../dom.js";
import { state } from "../state.js";
import { capitalised, KINDS } from "../words.js";
import { placeOf, put } from "./geometry.js";

/** @import { Move } from "../types.js" */

const ORDER = "qnrb";

const overlay = byId("promotion");
/** @type {(move?: Move) => void} */
let finish = () => {};

/** Gives nothing if the user backs out. @param {Move[]} moves @returns {Promise<Move | undefined>} */
export function choosePromotion(moves) {
  const { column, row } = placeOf(moves[0].to);
  const focused = document.activeElement;
  const buttons = [...ORDER].map((kind, index) => {
    const button = element("button", {
      type: "button",
      "data-piece": state.turn.status.turn[0] + kind,
      "aria-label": capitalised(KINDS[kind]),
      value: kind,
    });
    put(button, { column, row: row === 0 ? index : row - index });
    return button;
  });
  /** @param {Event} event */
  const choose = ({ target }) => {
    const kind = target instanceof HTMLButtonElement && target.value;
    finish(moves.find((move) => move.promotion === kind));
  };
  // A pointer's clicks will not do: the tap that moved the pawn ends in one on the queen, and a
  // tap straight after a quick drag may give none. Keys and screen readers click without a pointer.
  overlay.onpointerup = null;
  overlay.onpointerdown = () => {
    overlay.onpointerup = choose;
  };
  overlay.onclick = (event) => {
    if (event.detail === 0) choose(event);
  };
  overlay.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    if (event.key === "Escape") finish();
    if (!step) return;
    event.preventDefault();
    buttons[index + (row === 0 ? step : -step)]?.focus();
  };
  overlay.replaceChildren(...buttons);
  overlay.hidden = false;
  buttons[0].focus({ preventScroll: true });
  return new Promise((resolve) => {
    finish = (move) => {
      overlay.hidden = true;
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
      resolve(move);
    };
  });
}

export function cancelPromotion() {
  if (!overlay.hidden) finish();
}
