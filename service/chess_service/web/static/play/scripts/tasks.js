/** Runs work that belongs to one turn, and drops it when the game goes elsewhere. */

import { Problem } from "./api.js";
import { update } from "./state.js";

let current = new AbortController();

/** Abandons all running tasks. */
export function interrupt() {
  current.abort();
  current = new AbortController();
}

/**
 * Runs `work` until the next interruption. A refusal is shown with an offer to try again.
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export async function task(work) {
  try {
    await work(current.signal);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (!(error instanceof Problem)) throw error;
    const run = () => {
      update({ failure: null });
      task(work);
    };
    const actions = [{ label: "Try again", run }];
    update({
      notice: null,
      failure: { title: "That did not work", text: error.message, tone: "bad", actions },
    });
  }
}
