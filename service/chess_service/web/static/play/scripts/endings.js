/** Resigning and offering a draw, each of which asks somebody first. */

import { ask, end } from "./game.js";
import { opponentOf, state, update, usersSide } from "./state.js";
import { task } from "./tasks.js";
import { capitalised } from "./words.js";

const dismiss = () => update({ notice: null });

export function offerResignation() {
  const side = usersSide();
  const notice = {
    title: state.settings.mode === "local" ? `Resign for ${capitalised(side)}?` : "Resign?",
    text: "This ends the game.",
    actions: [
      { label: "Yes, resign", run: () => end("resign", side) },
      { label: "Keep playing", run: dismiss },
    ],
  };
  update({ notice });
}

export function offerDraw() {
  const { settings, turn, drawOffer } = state;
  const side = usersSide();
  if (turn.status.claims.some((claim) => claim.move === null)) {
    end("claim_draw");
  } else if (settings.mode === "computer") {
    task(offerToComputer);
  } else if (settings.mode === "local") {
    const notice = {
      title: `${capitalised(side)} offers a draw`,
      text: `Does ${capitalised(opponentOf(side))} agree?`,
      actions: [
        { label: "Accept the draw", run: () => end("agree_draw") },
        { label: "Decline", run: dismiss },
      ],
    };
    update({ notice });
  } else if (drawOffer === opponentOf(side)) {
    end("agree_draw");
  } else {
    update({ drawOffer: drawOffer ? null : side, notice: null });
  }
}

/** @param {AbortSignal} signal */
async function offerToComputer(signal) {
  const { side, level } = state.settings;
  update({ notice: { title: "Offering a draw…", tone: "waiting" } });
  const { accept } = await ask("ai/draw-offer", { by: side, level }, signal);
  if (accept) return end("agree_draw");
  update({ notice: { title: "Draw declined", text: "The computer wants to play on." } });
}
