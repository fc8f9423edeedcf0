/** Saved games that have given no puzzles yet, because they were never reviewed for them. */

import { savedTrainings, saveTraining, signatureOf } from "../review/training.js";
import { call, loadTurn } from "../service/api.js";
import { savedGames } from "../storage/games.js";

/** @import { SavedGame } from "../types.js" */

/** The most that the service reviews. */
const MOST_PLIES = 600;
/** So that the wait stays short. */
const GAMES_AT_A_TIME = 5;

/** The latest few. */
export function unreviewedGames() {
  const reviewed = new Set(savedTrainings().map(({ training }) => training.reviewed));
  const games = savedGames().filter(({ game, status, review, watching }) => {
    const plies = game.history?.length ?? 0;
    const isReviewable = (status.over || review) && plies > 0 && plies <= MOST_PLIES;
    return isReviewable && !watching && game.variant !== "free" && !reviewed.has(signatureOf(game));
  });
  return games.slice(0, GAMES_AT_A_TIME);
}

/** @param {SavedGame} saved @param {AbortSignal} signal */
export async function reviewForTraining(saved, signal) {
  const turn = await loadTurn(saved.game, signal);
  // As events, since a plain reply would be given up for its slowness.
  const review = await call(
    "ai/game-review",
    { ...turn.game, puzzles: true },
    signal,
    (name, data) => (name === "review" ? data : null),
  );
  saveTraining(saved, turn, review);
}
