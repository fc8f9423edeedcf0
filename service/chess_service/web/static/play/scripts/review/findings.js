/** What a review found, in the small form that is kept with the game. */

import { language } from "../say.js";
import { isSameGame, savedGames, saveGame } from "../storage/games.js";
import { isAllSaved } from "../storage/storage.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Comment, Game, Move } from "../types.js" */

/**
 * @typedef {{accuracy: number | null, inaccuracies: number, mistakes: number, blunders: number}} Side
 * @typedef {Comment & {score_cp: number | null, mate: number | null}} JudgedPly
 * @typedef {{plies: JudgedPly[], white: Side, black: Side, pgn: string}} Reply The service's.
 *
 * @typedef {object} Finding One move's. Scores are after the move, from White's side.
 * @property {string} verdict
 * @property {number} [cp]
 * @property {number} [mate] In place of `cp`. It is 0 if the move is checkmate.
 * @property {Move} [best] Only for a fault: an inaccuracy, a mistake or a blunder.
 * @property {string[]} [notes]
 * @property {{from: string, to: string}} [threat] The answer that the notes speak of.
 *
 * @typedef {object} Findings
 * @property {Game} game As it was reviewed.
 * @property {string} language Of the notes.
 * @property {number} made As `Date.now` gives it.
 * @property {Finding[]} plies
 * @property {Side} white
 * @property {Side} black
 */

/** In characters, for all games together: a twentieth of the 5 million that browsers allow. */
const ROOM = 250_000;

/** How a score sheet marks each fault. @type {Record<string, string>} */
export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Game} game @param {Reply} reply @returns {Findings} */
export function findingsOf(game, { plies, white, black }) {
  const made = Date.now();
  return { game, language: language(), made, plies: plies.map(findingOf), white, black };
}

/** @param {JudgedPly} ply @returns {Finding} */
function findingOf({ verdict, score_cp: cp, mate, best, reply, notes }) {
  const scored = mate === null ? { verdict, cp: cp ?? 0 } : { verdict, mate };
  if (!GLYPHS[verdict]) return scored;
  const isNamed = reply && notes.some(({ message }) => names(message, reply));
  const threat = isNamed ? { from: reply.from, to: reply.to } : undefined;
  return { ...scored, best, notes: notes.map((note) => note.message), threat };
}

/** Whether a note speaks of `move`. Squares read alike in every language. @param {string} note @param {Move} move */
export function names(note, { from, to }) {
  return note.includes(from) && note.includes(to);
}

/** Null if there are none, or they are of other moves or in another language. @param {OpenGame} game */
export function keptFindings({ saved: { review }, turn }) {
  return review?.game && isSameGame(review.game, turn.game) && review.language === language()
    ? review
    : null;
}

/**
 * A review can be made again and a game cannot. So the oldest reviews go once they outgrow their
 * room, and all go rather than fill the storage.
 * @param {OpenGame} game
 * @param {Findings} review
 */
export function keepFindings(game, review) {
  game.keep({ review });
  let room = isAllSaved() ? ROOM : 0;
  const reviewed = savedGames().filter((saved) => saved.review);
  reviewed.sort((one, other) => (other.review?.made ?? 0) - (one.review?.made ?? 0));
  for (const saved of reviewed) {
    room -= JSON.stringify(saved.review).length;
    if (room < 0) saveGame({ ...saved, review: undefined });
  }
}
