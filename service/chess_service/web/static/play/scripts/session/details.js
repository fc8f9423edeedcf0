/** The dialog with a game's tags, and with what was wrong in its PGN. */

import { element } from "../dom.js";
import { language, say } from "../say.js";
import { Dialog } from "../widgets/dialog.js";
import { tagsOf } from "./download.js";

/** @import { PgnWarning } from "../types.js" */

/** A warning's `detail` is always English. @type {Record<string, () => string>} */
const WARNINGS = {
  guessed_encoding: () => say("The file is not in UTF-8, so some letters may be wrong."),
  ambiguous_letters: () => say("The piece letters can be read in two ways. English was not used."),
  broken_tag: () => say("A damaged tag was read as it seems to be meant."),
  repeated_tag: () => say("A tag is given twice. The later one counts."),
  stray_mark: () => say("A stray mark was passed over."),
  nested_comment: () => say("A comment has a brace inside it, and may have been cut there."),
  skipped_text: () => say("Text outside the game was passed over."),
  fen_corrected: () => say("An impossible castling right or en passant square was dropped."),
  unusual_result: () => say("The result is not a usual one, and was left out."),
  result_conflict: () => say("The result does not fit the final position."),
  illegal_move: () => say("A variation has an illegal move, and was cut there."),
  more_warnings: () => say("There are more warnings than these."),
};

/** @param {import("../game/open-game.js").OpenGame} game @param {PgnWarning[]} [warnings] */
export function openDetails(game, warnings = game.saved.warnings ?? []) {
  const tags = Object.entries(tagsOf(game)).flatMap(([name, value]) => [
    element("dt", {}, name),
    element("dd", {}, value),
  ]);
  const title = warnings.length ? say("Read with warnings") : say("Game details");
  new Dialog("details", title).show(
    ...warnings.map((warning) => element("p", { class: "warning" }, wordsOf(warning))),
    tags.length
      ? element("dl", {}, ...tags)
      : element("p", { class: "aside" }, say("This game has no tags.")),
  );
}

/** @param {PgnWarning} warning */
function wordsOf({ code, detail, line }) {
  const translated = language() !== "en" && WARNINGS[code]?.();
  return say("Line {line}: {detail}", { line, detail: translated || detail });
}
