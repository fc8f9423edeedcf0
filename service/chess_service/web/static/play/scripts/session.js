/** Finds the game to show when the page opens, and saves it after every change. */

import { call, Problem } from "./api.js";
import { openLink } from "./friend.js";
import { enter, play } from "./game.js";
import { follow, state, update } from "./state.js";
import { recall, remember } from "./storage.js";
import { task } from "./tasks.js";

/** A release that changes what is saved changes this name. */
const SAVED_GAME = "game-1";

export function startSession() {
  follow(save);
  return task(async (signal) => {
    update({ levels: (await call("ai/levels", null, signal)).levels });
    const query = new URLSearchParams(location.search);
    if (!query.has("game")) return resume(signal);
    try {
      await openLink(query, signal);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await resume(signal);
      update({ notice: { title: "This link does not open", text: error.message, tone: "bad" } });
    }
    // Or a reload would open the link again, and lose the answer to it.
    history.replaceState(null, "", location.pathname);
  });
}

function save() {
  const { loaded, turn, settings, orientation, pending, review, held, drawOffer, received } = state;
  if (!loaded) return;
  const rest = { settings, orientation, review, held, drawOffer, received };
  remember(SAVED_GAME, { game: turn.game, pending: pending?.uci, rest });
}

/** @param {AbortSignal} signal */
async function resume(signal) {
  const saved = recall(SAVED_GAME);
  /** @param {object} [game] */
  const load = (game) => call("legal-moves", { ...game, plies: true }, signal);
  try {
    enter(await load(saved?.game), { ...saved?.rest, loaded: true });
  } catch (error) {
    if (!(error instanceof Problem && saved)) throw error;
    const notice = { title: "The saved game could not be opened", text: error.message };
    return enter(await load(), { notice, loaded: true });
  }
  const unsent = state.turn.legal_moves.find((move) => move.uci === saved?.pending);
  if (unsent) play(unsent);
}
