/** The buttons that act on the game. */

import { showHint, toggleCoach } from "../coach.js";
import { byId, typedById } from "../dom.js";
import { offerDraw, offerResignation } from "../endings.js";
import { takeBack, takeBackCount } from "../game.js";
import { downloadPgn } from "../pgn.js";
import { openSetup } from "../setup.js";
import { canMove, opponentOf, state, update } from "../state.js";

const isRunning = () => !state.turn.status.over && !state.pending;

/** @type {Record<string, {run: () => unknown, enabled?: () => boolean, pressed?: () => boolean}>} */
const TOOLS = {
  "new-game": { run: () => openSetup() },
  "take-back": { run: takeBack, enabled: () => takeBackCount() !== null },
  hint: { run: showHint, enabled: () => canMove() && state.settings.mode !== "friend" },
  coach: {
    run: toggleCoach,
    enabled: () => state.settings.mode === "computer",
    pressed: () => state.settings.mode === "computer" && state.settings.coach,
  },
  draw: {
    run: offerDraw,
    // While the computer thinks, its move would overtake its answer.
    enabled: () => (state.settings.mode === "computer" ? canMove() : isRunning()),
    pressed: () => state.drawOffer === state.settings.side,
  },
  resign: { run: offerResignation, enabled: isRunning },
  flip: { run: () => update({ orientation: opponentOf(state.orientation) }) },
  download: { run: downloadPgn },
};

export function listenToTools() {
  for (const [id, { run }] of Object.entries(TOOLS)) byId(id).addEventListener("click", run);
}

export function drawTools() {
  for (const [id, { enabled, pressed }] of Object.entries(TOOLS)) {
    const button = typedById(id, HTMLButtonElement);
    button.disabled = !state.loaded || enabled?.() === false;
    if (pressed) button.setAttribute("aria-pressed", String(pressed()));
  }
}
