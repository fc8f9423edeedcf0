/** Which saved games a friend's link may belong to, and what it is to each. */

import { isSameGame, savedGames } from "../storage/games.js";

/** @import { Colour, Game, SavedGame, Turn } from "../types.js" */

/**
 * @typedef {object} Link
 * @property {Turn} turn
 * @property {Colour} recipient
 * @property {string} match Empty in a link that the API or the first release made.
 * @property {string} name The sender's, or empty.
 * @property {boolean} offersDraw
 *
 * @typedef {{saved: SavedGame, relation: typeof RELATIONS[number]}} Fit
 */

/**
 * What a link can be to a saved game, the closest first. Two links can cross on their way: one that
 * ends the game then `overtakes` the other's move, which comes `late`.
 */
const RELATIONS = /** @type {const} */ ([
  "next",
  "current",
  "overtakes",
  "late",
  "own",
  "old",
  "diverged",
]);

/** The likeliest first. A link without a match is likelier for a game without one. @param {Link} link @returns {Fit[]} */
export function fitsOf(link) {
  /** @param {Fit} fit */
  const rank = ({ saved, relation }) =>
    RELATIONS.indexOf(relation) + (sharesMatch(link, saved) ? 0 : RELATIONS.length);
  return savedGames()
    .flatMap((saved) => {
      const relation = saved.kind === "link" && relationOf(link, saved);
      return relation ? [{ saved, relation }] : [];
    })
    .sort((one, other) => rank(one) - rank(other));
}

/** Whether both have the same match, or neither has one. @param {Link} link @param {SavedGame} saved */
export function sharesMatch(link, saved) {
  return link.match === (saved.match ?? "");
}

/**
 * Where the link has a match, that decides whether they belong together. Otherwise only the moves can,
 * and many games share their first moves, so then a link must fit exactly.
 * @param {Link} link
 * @param {SavedGame} saved
 * @returns {Fit["relation"] | null}
 */
function relationOf({ turn: { game }, recipient, match }, saved) {
  if (match && match !== saved.match) return null;
  if (game.start_fen !== saved.game.start_fen || game.variant !== saved.game.variant) return null;

  const isForUser = recipient === saved.side;
  if (isSameGame(game, saved.game)) return isForUser || saved.received ? "current" : "own";
  // A draw does not say who claimed or accepted it.
  const isFromFriend = isForUser || (game.ending && !game.ending.by);
  const added = pliesOf(game).length - pliesOf(saved.game).length;
  const isOneLine = startsWith(game, saved.game) || startsWith(saved.game, game);
  if (isFromFriend && isOneLine && (match || Math.abs(added) <= 1)) {
    if (added >= 0 && !saved.status.over) return "next";
    if (saved.status.over && (game.ending || added > 0)) return "late";
    // The friend may have taken a move back, too, before ending the game.
    if (game.ending && added >= -2) return "overtakes";
  }
  if (!game.ending && startsWith(saved.game, game)) return "old";
  if (!match) return null;
  return isForUser ? "diverged" : "own";
}

/** @param {Game} game */
const pliesOf = (game) => game.history ?? [];

/** @param {Game} later @param {Game} earlier */
function startsWith(later, earlier) {
  return pliesOf(earlier).every((move, ply) => move === pliesOf(later)[ply]);
}
