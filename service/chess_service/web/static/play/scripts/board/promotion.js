/** The choice of a piece for a pawn, shown down the file on which it promotes. */

import { element } from "../dom.js";
import { placeOf, put } from "./geometry.js";

/** @import { Colour, Move } from "../types.js" */
/** @typedef {{promotion: () => string, promoteTo: (kind: string) => string}} Labels For screen readers. */

const ORDER = "qnrb";

export class Promotion {
  layer = element("div", { class: "promotion", role: "dialog", hidden: true });
  #buttons = [...ORDER].map((value) => element("button", { type: "button", value }));
  /** Those to choose among. Empty while closed. @type {Move[]} */
  #moves = [];
  #runsDown = true;
  #isPressed = false;
  /** @type {Element | null} */
  #earlierFocus = null;
  #labels;
  #onAnswer;

  /** @param {Labels} labels @param {(move?: Move) => void} onAnswer Gets nothing if the user backs out. */
  constructor(labels, onAnswer) {
    this.#labels = labels;
    this.#onAnswer = onAnswer;
    this.layer.append(...this.#buttons);
    // A pointer's clicks will not do: the tap that moved the pawn ends in one on the queen, and a
    // tap straight after a quick drag may give none. Keys and screen readers click without a pointer.
    this.layer.addEventListener("pointerdown", () => {
      this.#isPressed = true;
    });
    this.layer.addEventListener("pointerup", ({ target }) => {
      if (this.#isPressed) this.#answer(target);
    });
    this.layer.addEventListener("click", ({ detail, target }) => {
      if (detail === 0) this.#answer(target);
    });
    this.layer.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Move[]} moves @param {{movable: string | null, orientation: Colour}} options */
  open(moves, { movable, orientation }) {
    this.#moves = moves;
    this.#isPressed = false;
    this.#earlierFocus = document.activeElement;
    for (const button of this.#buttons) button.dataset.piece = movable?.[0] + button.value;
    this.draw(orientation);
    this.layer.hidden = false;
    this.#buttons[0].focus({ preventScroll: true });
  }

  /** Closes, unless the moves to choose among are still on offer. @param {Move[]} moves */
  keepIfAmong(moves) {
    if (!this.#moves.every(({ uci }) => moves.some((move) => move.uci === uci))) this.#close();
  }

  /** @param {Colour} orientation */
  draw(orientation) {
    if (!this.#moves.length) return;
    const { column, row } = placeOf(this.#moves[0].to, orientation);
    this.#runsDown = row === 0;
    this.layer.setAttribute("aria-label", this.#labels.promotion());
    this.#buttons.forEach((button, index) => {
      button.setAttribute("aria-label", this.#labels.promoteTo(button.value));
      put(button, { column, row: this.#runsDown ? index : row - index });
    });
  }

  /** @param {EventTarget | null} target */
  #answer(target) {
    const kind = target instanceof HTMLButtonElement && target.value;
    const chosen = this.#moves.find((move) => move.promotion === kind);
    this.#close();
    this.#onAnswer(chosen);
  }

  #close() {
    this.#moves = [];
    this.layer.hidden = true;
    if (this.#earlierFocus instanceof HTMLElement)
      this.#earlierFocus.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape") this.#answer(null);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const index = this.#buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    this.#buttons[index + (this.#runsDown ? step : -step)]?.focus();
  }
}
