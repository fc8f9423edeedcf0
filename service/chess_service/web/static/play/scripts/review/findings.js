/** What a review found, in the small form that is saved with the game. */

import { namesBest, namesReply } from "../game/coach.js";
import { language } from "../say.js";
import { isSameGame, savedGames, saveGame } from "../storage/games.js";
import { isAllSaved } from "../storage/storage.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Finding, Findings, Game, GameReview, PlyReview } from "../types.js" */

/** In characters, for all games together: a twentieth of the 5 million that browsers allow. */
const STORAGE_BUDGET = 250_000;

/** How a score sheet marks each error. @type {Record<string, string>} */
export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Game} game @param {GameReview} reply @returns {Findings} */
export function findingsOf(game, { plies, white, black }) {
  const made = Date.now();
  return { game, language: language(), made, plies: plies.map(findingOf), white, black };
}

/** @param {PlyReview} ply @returns {Finding} */
function findingOf(ply) {
  const { verdict, score_cp: cp, mate, best, reply, notes } = ply;
  const scored = mate === null ? { verdict, cp: cp ?? 0 } : { verdict, mate };
  if (!GLYPHS[verdict]) return scored;
  const threat = reply && namesReply(ply) ? { from: reply.from, to: reply.to } : undefined;
  const messages = notes.map((note) => note.message);
  return { ...scored, best, notes: messages, namesBest: namesBest(ply), threat };
}

/** Null if there are none, or they are of other moves or in another language. @param {OpenGame} game */
export function savedFindings({ saved: { review }, turn }) {
  return review?.game && isSameGame(review.game, turn.game) && review.language === language()
    ? review
    : null;
}

/**
 * A review can be made again and a game cannot. So the oldest reviews go once they outgrow their
 * budget, and all go rather than fill the storage.
 * @param {OpenGame} game
 * @param {Findings} review
 */
export function saveFindings(game, review) {
  game.save({ review });
  let budget = isAllSaved() ? STORAGE_BUDGET : 0;
  const reviewed = savedGames().filter((saved) => saved.review);
  reviewed.sort((one, other) => (other.review?.made ?? 0) - (one.review?.made ?? 0));
  for (const saved of reviewed) {
    budget -= JSON.stringify(saved.review).length;
    if (budget < 0) saveGame({ ...saved, review: undefined });
  }
}
