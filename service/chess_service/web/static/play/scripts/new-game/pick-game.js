/** The choice among the games of a PGN. */

import { element, fill } from "../dom.js";
import { knownTags } from "../game/tags.js";
import { say, sayCounted } from "../say.js";
import { explanationOf } from "../service/problems.js";
import { Dialog } from "../widgets/dialog.js";
import { field } from "../widgets/fields.js";
import { gameRow } from "../widgets/game-row.js";
import { colourName, score, toMove } from "../words.js";

/** @import { PgnEntry } from "../types.js" */

/** A file may hold thousands. Searching finds the rest. */
const MOST_LISTED = 50;
const FEWEST_TO_SEARCH = 8;

/** Null if the user backs out. @param {PgnEntry[]} entries @returns {Promise<PgnEntry | null>} */
export async function pickGame(entries) {
  const title = sayCounted("Pick from {count} game", "Pick from {count} games", entries.length);
  const dialog = new Dialog("pick-game", title);
  const list = element("ul", { class: "games" });
  /** @type {PgnEntry | null} */
  let picked = null;

  /** @param {string} query */
  function draw(query) {
    const found = entries.filter((entry) => matches(entry, query));
    const items = found.slice(0, MOST_LISTED).map((entry) =>
      itemOf(entry, () => {
        picked = entry;
        dialog.close();
      }),
    );
    const note = noteOn(found.length);
    fill(list, ...items, note && element("li", { class: "aside" }, note));
  }

  const search = field(say("Search by player, event or date"), { type: "search" });
  search.oninput = ({ target }) => draw(/** @type {HTMLInputElement} */ (target).value);
  draw("");
  dialog.show(entries.length >= FEWEST_TO_SEARCH && search, list);
  await dialog.closed;
  return picked;
}

/** Why a game could not be read. @param {PgnEntry} entry */
export function errorOf({ error }) {
  const detail = explanationOf(error ?? {}) ?? say("That is not a game in PGN, or it is damaged.");
  return say("Line {line}: {detail}", { line: error?.line ?? 1, detail });
}

/** @param {PgnEntry} entry @param {string} query */
function matches({ tags }, query) {
  const text = Object.values(tags).join(" ").toLowerCase();
  const words = query.toLowerCase().split(/[\s,]+/);
  return words.every((word) => text.includes(word));
}

/** @param {number} found */
function noteOn(found) {
  if (!found) return say("No game matches.");
  const more = found - MOST_LISTED;
  return (
    more > 0 &&
    sayCounted("Search to find {count} more game.", "Search to find {count} more games.", more)
  );
}

/** @param {PgnEntry} entry @param {() => void} pick */
function itemOf(entry, pick) {
  const { status } = entry;
  const tags = knownTags(entry.tags);
  const players = {
    white: tags.White ?? colourName("white"),
    black: tags.Black ?? colourName("black"),
  };
  const title = say("{white} – {black}", players);
  if (!status) {
    const error = element("small", { class: "error" }, errorOf(entry));
    return element("li", {}, element("span", { class: "words" }, element("b", {}, title), error));
  }
  const state = status.over ? score(status) : toMove(status.turn);
  const details = [tags.Event, tags.Date];
  return element(
    "li",
    {},
    gameRow({ fen: status.fen, orientation: "white", title, state, details }, pick),
  );
}
