/** Which game is open. The address names it, so that a reload and the Back button return to it. */

import { OpenGame } from "../game/open-game.js";
import { failureOf } from "../game/shown-game.js";
import { redraw } from "../redraw.js";
import { loadTurn } from "../service/api.js";
import { addGame, deleteGame, savedGames } from "../storage/games.js";
import { Tasks } from "../tasks.js";
import { KINDS } from "./kinds.js";
import { page } from "./page.js";

/** @import { NewGame, SavedGame, Turn } from "../types.js" */
/** @typedef {"pushState" | "replaceState"} Navigation */

/** The way to another game. A later one takes the place of an earlier. */
export const navigationTasks = new Tasks((problem, retry) => {
  page.failure = failureOf(problem, retry);
  if (page.game) page.game.show({ notice: page.failure });
  else redraw();
});

/** @param {SavedGame} saved @param {AbortSignal} signal @param {Navigation} [navigation] */
export async function resumeGame(saved, signal, navigation) {
  return openGame(saved, await loadTurn(saved.game, signal), navigation);
}

/**
 * Starts a game beside the saved ones. It replaces only one that nobody asked for or played.
 * @param {Turn} turn
 * @param {NewGame} choices
 * @param {Navigation} [navigation]
 */
export function startGame(turn, choices, navigation) {
  const unused = savedGames().filter((saved) => saved.provisional && !saved.unsent);
  for (const { id } of unused) deleteGame(id);
  const leavesUnused = unused.some(({ id }) => id === page.game?.saved.id);
  return openGame(addGame(turn, choices), turn, leavesUnused ? "replaceState" : navigation);
}

/** @param {SavedGame} saved @param {Turn} turn @param {Navigation} [navigation] */
export function openGame(saved, turn, navigation) {
  return showGame(new OpenGame(saved, turn, KINDS[saved.kind].opponent), navigation);
}

/** @param {OpenGame} game @param {Navigation} [navigation] @param {string} [address] */
export function showGame(game, navigation = "pushState", address = addressOf(game)) {
  navigationTasks.cancel();
  page.game?.close();
  page.game = game;
  history[navigation](null, "", address);
  game.start();
  return game;
}

/** A live game's is its link, so that one copied from the browser invites the friend too. @param {OpenGame} game */
export function addressOf(game) {
  return `?${game.transport.isLive ? "room" : "id"}=${game.saved.id}`;
}

/** Goes there as the browser's Forward button would. @param {string} search Empty for the latest game. */
export function goToAddress(search) {
  history.pushState(null, "", location.pathname + search);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Starts a new game from an earlier position, and leaves the old one whole.
 * @param {OpenGame} game
 * @param {number} [count] How many plies earlier. Without it, the position on show.
 */
export function playOnFrom(game, count) {
  const { saved, root, tip } = game;
  const node = count === undefined ? game.node : (tip.path.at(-1 - count) ?? root);
  return navigationTasks.replace(async (signal) => {
    const turn = await loadTurn(game.gameAt(node), signal);
    const choices = saved.opponent ?? KINDS[saved.kind].playOn?.(saved) ?? { kind: "same-device" };
    startGame(turn, { orientation: saved.opponent?.side ?? game.orientation, ...choices });
  });
}
