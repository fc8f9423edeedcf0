/** Starts what was chosen in the dialog for a new game. A pasted game stays whole, whatever that is. */

import { tagsAfterPlay } from "../game/tags.js";
import { say } from "../say.js";
import { openDetails } from "../session/details.js";
import { KINDS } from "../session/kinds.js";
import { startGame } from "../session/navigation.js";
import { addGame } from "../storage/games.js";
import { Problem } from "../tasks.js";
import { outcome } from "../words.js";

/** @import { SavedGame } from "../types.js" */
/** @import { Start } from "./start.js" */

/** @param {Start} start @param {string} kind @param {() => Promise<Partial<SavedGame>>} choices */
export async function begin(start, kind, choices) {
  if (start.turn.game.variant === "free" && kind !== "study") {
    throw new Problem(say("A game needs both kings. Without them, choose Study."));
  }
  // A friend's game also changes out of this page's sight, so it cannot wait to make the copy.
  const isRemote = !KINDS[kind].playOn && !KINDS[kind].mode;
  const game = await (isRemote ? withFriend : onThisDevice)(start, kind, choices);
  if (start.warnings?.length) openDetails(game, start.warnings);
}

/** @param {Start} start @param {string} kind @param {() => Promise<Partial<SavedGame>>} choices */
async function onThisDevice({ turn, ...origin }, kind, choices) {
  const chosen = { kind, ...(await choices()) };
  if (!turn.status.over || kind === "study") return startGame(turn, { ...origin, ...chosen });
  const opponent = kind === "computer" ? chosen : undefined;
  return startGame(turn, { ...origin, kind: "same-device", opponent });
}

/** @param {Start} start @param {string} kind @param {() => Promise<Partial<SavedGame>>} choices */
async function withFriend({ turn, ...origin }, kind, choices) {
  if (turn.status.over) {
    const game = startGame(turn, { ...origin, kind: "same-device" });
    const text = say("The game is over, so there is no seat in it for a friend.");
    game.show({ notice: { title: outcome(turn.status, null), text } });
    return game;
  }
  const own = await choices();
  // Dated before the copy, so that the page's plain address opens the game with the friend.
  const before = Date.now() - 1;
  if (origin.imported) addGame(turn, { ...origin, kind: "study", started: before, played: before });
  return startGame(turn, { kind, tags: tagsAfterPlay(origin.tags ?? {}), ...own });
}
