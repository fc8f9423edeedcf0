/** A game in a list. */

import { thumbnail } from "../board/thumbnail.js";
import { button, element } from "../dom.js";
import { placementOf } from "../position.js";

/**
 * @param {object} row
 * @param {string} row.fen
 * @param {import("../types.js").Colour} row.orientation
 * @param {string} row.title
 * @param {string} row.state Whose turn it is, or the result.
 * @param {boolean} [row.urgent] Whether it waits for the user.
 * @param {unknown[]} row.details Those that are absent are left out.
 * @param {() => unknown} open
 */
export function gameRow({ fen, orientation, title, state, urgent, details }, open) {
  const words = element(
    "span",
    { class: "words" },
    element("b", {}, title),
    element("span", { class: urgent ? "state urgent" : "state" }, state),
    element("small", {}, details.filter(Boolean).join(" · ")),
  );
  return button({ class: "game-row" }, open, thumbnail(placementOf(fen), orientation), words);
}
