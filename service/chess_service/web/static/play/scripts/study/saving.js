/** Keeps a study's tree after it has been edited. */

import { NULL_MOVE } from "../game/shown-game.js";
import { tagsAfterPlay } from "../game/tags.js";
import { loadTurn } from "../service/api.js";
import { startGame } from "../session/navigation.js";

/** @import { OpenGame } from "../game/open-game.js" */

/** A study that was not pasted. Its game is whatever its main line is. @param {OpenGame} game */
export function isScoreSheet({ saved }) {
  return saved.kind === "study" && !saved.imported;
}

/** @param {OpenGame} game */
export async function saveTree(game) {
  game.revision++;
  if (!isScoreSheet(game)) {
    return game.save({ annotations: game.annotations, provisional: undefined });
  }
  await game.turnTasks.replace(async (signal) => {
    const turn = await followMainLine(game, signal);
    const { annotations } = game;
    game.save({ game: turn.game, status: turn.status, annotations, played: Date.now() });
  });
}

/** Opens a score sheet with the game's whole tree, and leaves the game as it is. @param {OpenGame} game @param {AbortSignal} signal */
export async function copyToScoreSheet(game, signal) {
  const start = await loadTurn(game.gameAt(game.root), signal);
  const { orientation, annotations, saved } = game;
  const tags = tagsAfterPlay(saved.tags);
  return startGame(start, { kind: "study", orientation, annotations, tags });
}

/** @param {OpenGame} game @param {AbortSignal} signal */
async function followMainLine(game, signal) {
  const { end } = game.root;
  // A game holds no pass.
  const last = end.path.find((node) => node.uci === NULL_MOVE)?.parent ?? end;
  const plies = last.path.flatMap((node) => node.ply ?? []);
  const turn = last.turn ? { ...last.turn, plies } : await loadTurn(game.gameAt(last), signal);
  game.cursor = game.node;
  // Beforehand, or the former main line would count as taken back.
  game.tip = last;
  game.followTurn(turn);
  return turn;
}
