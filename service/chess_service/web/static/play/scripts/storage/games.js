/** The saved games. Each has an entry of its own, so that saving one cannot harm another. */

import { entryNames, readEntry, removeEntry, writeEntry } from "./storage.js";

/** @import { Game, NewGame, SavedGame, Turn } from "../types.js" */

/** A release that changes what an entry means changes this name, and migrates. */
const ENTRY = "game-2:";
/** What training keeps of a game's review is an entry beside the game's, with the same id. */
export const TRAINING_ENTRY = "training-1:";

/** @param {string} id @returns {SavedGame | null} */
export function savedGame(id) {
  const saved = readEntry(ENTRY + id);
  return saved?.id === id && saved.game && saved.status && saved.tags ? saved : null;
}

/** With what other tabs have saved since. @param {SavedGame} saved */
export function latestOf(saved) {
  return savedGame(saved.id) ?? saved;
}

/** Null if neither side is more the user's than the other. @param {SavedGame} saved */
export function usersSide({ kind, watching, side }) {
  return watching || kind === "same-device" || kind === "study" ? null : side;
}

/** Whether it was pasted, and nothing has been played or taken back since. @param {SavedGame} saved */
export function isAsPasted({ imported, played, started }) {
  return Boolean(imported) && played === started;
}

/** The latest first. */
export function savedGames() {
  return entryNames()
    .filter((name) => name.startsWith(ENTRY))
    .flatMap((name) => savedGame(name.slice(ENTRY.length)) ?? [])
    .sort((one, other) => other.played - one.played);
}

/** @param {SavedGame} saved */
export function saveGame(saved) {
  writeEntry(ENTRY + saved.id, saved);
  return saved;
}

/** An entry with a new id, not yet saved. @param {Turn} turn @param {NewGame} choices @returns {SavedGame} */
export function newGame({ game, status }, { side = "white", ...choices }) {
  const now = Date.now();
  const defaults = { id: randomId(), orientation: side, tags: {}, started: now, played: now };
  return { ...defaults, ...choices, side, game, status };
}

/** @param {Turn} turn @param {NewGame} choices */
export function addGame(turn, choices) {
  return saveGame(newGame(turn, choices));
}

/** Saves it as a study under a new id, with its puzzles, so that play can go on under the old one. @param {SavedGame} saved */
export function keepAsStudy(saved) {
  const { id } = saveGame({ ...saved, id: randomId(), kind: "study", unsent: undefined });
  const training = readEntry(TRAINING_ENTRY + saved.id);
  removeEntry(TRAINING_ENTRY + saved.id);
  if (training) writeEntry(TRAINING_ENTRY + id, { ...training, id });
}

/** @param {string} id */
export function deleteGame(id) {
  removeEntry(ENTRY + id);
}

/** Ten hexadecimal digits. */
export function randomId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(5))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Game} one @param {Game} other */
export function isSameGame(one, other) {
  const key = (/** @type {Game} */ { fen, history, ending }) =>
    JSON.stringify([fen, history, ending?.action, ending?.by]);
  return key(one) === key(other);
}

/** A live game that was called off has no result, so its status is not over. @param {Pick<SavedGame, "status" | "state">} game */
export function hasEnded({ status, state }) {
  return status.over || state === "aborted";
}
