/** Where a new game starts: the usual position, a shuffled one, a FEN, or a game of a PGN. */

import { element } from "../dom.js";
import { ShownGame } from "../game/shown-game.js";
import { knownTags } from "../game/tags.js";
import { say } from "../say.js";
import { call, inLanguage, loadTurn } from "../service/api.js";
import { isProblem, Problem } from "../tasks.js";
import { checkbox, field } from "../widgets/fields.js";
import { shuffledFen } from "./chess960.js";
import { errorOf, pickGame } from "./pick-game.js";

/** @import { PgnEntry, SavedGame, Turn } from "../types.js" */
/** @typedef {{turn: Turn} & Partial<SavedGame>} Start */

const STARTS_LIKE_FEN = /^["'`“]?(\w+\/){2}/;
const HAS_BOTH_KINGS = /^\S*(K\S*k|k\S*K)/;

/** @param {boolean} isChess960 */
export function startFields(isChess960) {
  const pasted = element("textarea", {
    name: "pasted",
    rows: 3,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": say("FEN or PGN"),
    placeholder: say("Paste a position or a game"),
  });
  const file = field(say("Or choose a PGN file"), { type: "file", name: "file" });
  // Only the later of the two stays, so that what is on show is what starts.
  for (const [given, other] of [
    [pasted, file.querySelector("input")],
    [file.querySelector("input"), pasted],
  ]) {
    given?.addEventListener("input", () => {
      if (given.value && other) other.value = "";
    });
  }
  const summary = element("summary", {}, say("Start from a FEN or PGN"));
  const details = element("details", {}, summary, pasted, file);
  details.addEventListener("toggle", () => details.scrollIntoView({ block: "nearest" }));
  return [checkbox("chess960", say("Chess960: shuffle the back rank"), isChess960), details];
}

/** Null if the user picked no game. @param {FormData} form @param {AbortSignal} signal @returns {Promise<Start | null>} */
export async function chosenStart(form, signal) {
  const file = form.get("file");
  const text = String(form.get("pasted")).trim();
  if (file instanceof File && file.name) return fromPgn(await bytesOf(file), signal);
  if (text && !STARTS_LIKE_FEN.test(text)) return fromPgn({ pgn: text, annotations: true }, signal);
  if (!form.has("chess960")) return { turn: await fromFen(text, signal) };
  return { turn: await loadTurn({ variant: "chess960", fen: text || shuffledFen() }, signal) };
}

/** Read beforehand, or a file that has gone would look like a lost connection. @param {File} file */
async function bytesOf(file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new Problem(say("That file cannot be read. Choose it again."));
  }
}

/**
 * Castling rights that only Chess960 allows make it Chess960, and a missing king makes it `free`.
 * @param {string} fen
 * @param {AbortSignal} signal
 */
export async function fromFen(fen, signal) {
  if (fen && !HAS_BOTH_KINGS.test(fen)) return loadTurn({ fen, variant: "free" }, signal);
  try {
    return await loadTurn({ fen }, signal);
  } catch (error) {
    if (!isProblem(error, "impossible_position")) throw error;
    return loadTurn({ fen, variant: "chess960" }, signal).catch(() => Promise.reject(error));
  }
}

/** @param {object} body @param {AbortSignal} signal @returns {Promise<Start | null>} */
async function fromPgn(body, signal) {
  const route = body instanceof Blob ? "pgn/import?annotations=true" : "pgn/import";
  /** @type {{games: PgnEntry[]}} */
  const { games } = await call(inLanguage(route), body, signal);
  if (!games.length) throw new Problem(say("There is no game in that text."));
  const entry = games.length > 1 ? await pickGame(games) : games[0];
  if (!entry) return null;
  if (!entry.game) throw new Problem(errorOf(entry));
  const { tree = [], comment, warnings } = entry;
  const turn = await loadTurn(entry.game, signal);
  const { annotations } = new ShownGame(turn, { tree, comment });
  return { turn, tags: knownTags(entry.tags), imported: true, annotations, warnings };
}
