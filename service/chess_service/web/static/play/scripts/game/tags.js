/** A game's PGN tags. */

/** @import { Colour } from "../types.js" */
/** @typedef {Record<string, string>} Tags */

/** @type {Record<Colour, string>} */
export const NAME_TAG = { white: "White", black: "Black" };

/** Other tags describe how the game went, which playing on makes untrue. */
const KEPT_AFTER_PLAY = ["Event", "Site", "Date", "Round", "White", "Black"];

/** @param {Tags} tags @returns {Tags} */
export function tagsAfterPlay(tags) {
  return Object.fromEntries(
    Object.entries(tags).filter(([name]) => KEPT_AFTER_PLAY.includes(name)),
  );
}

/** Without those that say nothing, such as "?" or "????.??.??". @param {Tags} tags @returns {Tags} */
export function knownTags(tags) {
  return Object.fromEntries(Object.entries(tags).filter(([, value]) => /[^?. ]/.test(value)));
}
