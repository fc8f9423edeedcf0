/** Which game is open. The address names it, so that a reload and the Back button return to it. */

import { KINDS } from "../opponents/kinds.js";
import { page, redraw } from "../page.js";
import { addGame, deleteGame, savedGames } from "../storage/games.js";
import { Tasks } from "../tasks.js";
import { failureOf, OpenGame } from "./open-game.js";

/** @import { SavedGame, Turn } from "../types.js" */
/** @typedef {"pushState" | "replaceState"} Navigation */

/** The way to another game. A later one takes the place of an earlier. */
export const opening = new Tasks((problem, retry) => {
  page.failure = failureOf(problem, retry);
  if (page.game) page.game.show({ notice: page.failure });
  else redraw();
});

/** @param {SavedGame} saved @param {AbortSignal} signal @param {Navigation} [navigation] */
export async function resume(saved, signal, navigation) {
  return open(saved, await KINDS[saved.kind].load(saved, signal), navigation);
}

/**
 * Starts a game beside the saved ones. It replaces only one that nobody asked for or played.
 * @param {Turn} turn
 * @param {Partial<SavedGame> & {kind: string}} choices
 * @param {Navigation} [navigation]
 */
export function begin(turn, choices, navigation) {
  const unused = savedGames().filter((saved) => saved.provisional && !saved.unsent);
  for (const { id } of unused) deleteGame(id);
  const leavesUnused = unused.some(({ id }) => id === page.game?.saved.id);
  return open(addGame(turn, choices), turn, leavesUnused ? "replaceState" : navigation);
}

/** @param {SavedGame} saved @param {Turn} turn @param {Navigation} [navigation] */
export function open(saved, turn, navigation = "pushState") {
  const game = new OpenGame(saved, turn, KINDS[saved.kind]);
  opening.cancel();
  page.game?.close();
  page.game = game;
  history[navigation](null, "", game.Kind.address(saved));
  game.start();
  return game;
}

/**
 * Starts a new game from an earlier position, and leaves the old one whole.
 * @param {OpenGame} game
 * @param {number} [count] How many plies earlier. Without it, the position on show.
 */
export function branch(game, count = game.turn.plies.length - game.shownPlies.length) {
  return opening.replace(async (signal) => {
    const turn = await game.ask("undo", { count, plies: true }, signal);
    begin(turn, { orientation: game.orientation, ...game.opponent.branchChoices() });
  });
}
