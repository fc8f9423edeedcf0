/** The move list, and stepping through it. */

import { announce, byId, element, typedById } from "../dom.js";
import { moverOf, shownPlies } from "../position.js";
import { state, update } from "../state.js";
import { spokenMove } from "../words.js";

/** For each button: its key, and the number of plies it goes to from those shown. */
const STEPS = [
  { id: "first", key: "Home", goal: () => 0 },
  { id: "back", key: "ArrowLeft", goal: () => Math.max(shownPlies().length - 1, 0) },
  {
    id: "next",
    key: "ArrowRight",
    goal: () => Math.min(shownPlies().length + 1, state.turn.plies.length),
  },
  { id: "last", key: "End", goal: () => state.turn.plies.length },
];

const list = byId("moves");
let listed = state.turn.plies;
let marked = 0;

export function listenToSteps() {
  for (const { id, goal } of STEPS) byId(id).addEventListener("click", () => view(goal()));
  addEventListener("keydown", (event) => {
    const step = STEPS.find(({ key }) => key === event.key);
    const isTaken =
      event.target instanceof Element && event.target.closest("dialog, input, #board");
    if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    view(step.goal());
  });
}

/** @param {number} plies */
function view(plies) {
  if (state.pending) return;
  update({ viewing: plies < state.turn.plies.length ? plies : null, notice: null });
}

export function drawMoves() {
  const { Event: event = "" } = state.settings.tags;
  byId("event").textContent = event;
  byId("event").hidden = !event;
  const shown = shownPlies();
  for (const { id, goal } of STEPS) {
    typedById(id, HTMLButtonElement).disabled = goal() === shown.length;
  }
  if (listed === state.turn.plies && marked === shown.length) return;
  if (listed !== state.turn.plies) list.replaceChildren(...rows());
  listed = state.turn.plies;
  marked = shown.length;

  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelectorAll("button")[marked - 1];
  current?.setAttribute("aria-current", "step");
  // Not `scrollIntoView`, which on a phone would scroll the board out of sight.
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  const ply = shown.at(-1);
  announce(ply ? spokenMove(ply.move, moverOf(ply)) : "Start of the game.");
}

function rows() {
  /** @type {HTMLElement[]} */
  const made = [];
  state.turn.plies.forEach((ply, index) => {
    const mover = moverOf(ply);
    if (mover === "white" || index === 0) {
      const number = Number(ply.fen.split(" ")[5]) - (mover === "black" ? 1 : 0);
      made.push(element("li", {}, element("span", {}, String(number))));
    }
    const button = element(
      "button",
      { type: "button", class: mover, tabindex: "-1" },
      ply.move.san,
    );
    button.addEventListener("click", () => view(index + 1));
    made.at(-1)?.append(button);
  });
  return made;
}
