/**
 * What training keeps of a review: the puzzles, and each side's accuracy and motifs. It is small,
 * and outlasts the findings, which are dropped to make room. It goes when its game is deleted.
 */

import { moverOf } from "../position.js";
import { language } from "../say.js";
import { TRAINING_ENTRY as ENTRY, savedGame } from "../storage/games.js";
import { entryNames, readEntry, removeEntry, writeEntry } from "../storage/storage.js";

/** @import { Colour, Game, GameReview, PlyReview, SavedGame, Turn } from "../types.js" */

/**
 * Users keep these, so a later release must still read every member.
 *
 * @typedef {object} Training
 * @property {string} id The game's.
 * @property {string} reviewed The `signatureOf` the game as it was reviewed.
 * @property {number} played When, as `Date.now` gives it.
 * @property {Colour | null} [side] The one that the user has called theirs, or null for neither.
 * @property {Performance} white
 * @property {Performance} black
 * @property {Puzzle[]} puzzles
 *
 * @typedef {{accuracy: number | null, missed: string[], allowed: string[]}} Performance
 *
 * @typedef {object} Puzzle
 * @property {string} fen With the solver to move. It tells puzzles apart.
 * @property {Game} before The position a move earlier.
 * @property {string} mistake The move in between, in UCI.
 * @property {Colour} solver
 * @property {string[]} solution
 * @property {string[]} motifs
 * @property {boolean} missed Whether the solver did not find it in the game.
 * @property {string} message It explains the solution.
 * @property {string} language Of the message.
 * @property {Schedule} [schedule] Absent until it has been tried.
 *
 * @typedef {{due: number | null, streak: number}} Schedule One that is learnt is never due.
 */

const MISSED = ["misses_mate", "misses_material"];
const ALLOWED = ["allows_mate", "loses_material", "bad_capture"];

/** Alike for copies of a game. @param {Game} game */
export function signatureOf({ fen, history = [] }) {
  return `${history.length} ${fen}`;
}

/** @param {SavedGame} saved @param {Turn} turn @param {GameReview} review */
export function saveTraining(saved, turn, review) {
  const { id } = saved;
  /** @type {Training | null} */
  const earlier = readEntry(ENTRY + id);
  const puzzles = puzzlesOf(turn, review).map((puzzle) => {
    const { schedule } = earlier?.puzzles?.find(({ fen }) => fen === puzzle.fen) ?? {};
    return { ...puzzle, schedule };
  });
  /** @param {Colour} colour */
  const performance = (colour) => {
    const own = review.plies.filter((_, index) => moverOf(turn.plies[index]) === colour);
    const { accuracy } = review[colour];
    return { accuracy, missed: motifsIn(own, MISSED), allowed: motifsIn(own, ALLOWED) };
  };
  const [white, black] = [performance("white"), performance("black")];
  const reviewed = signatureOf(turn.game);
  updateTraining({
    id,
    reviewed,
    played: dateOf(saved),
    side: earlier?.side,
    white,
    black,
    puzzles,
  });
}

/** @param {SavedGame} saved */
export function hasPuzzles({ id }) {
  return readEntry(ENTRY + id)?.puzzles?.length > 0;
}

/** @param {Training} training */
export function updateTraining(training) {
  writeEntry(ENTRY + training.id, training);
}

/** The oldest first, each with its game. @returns {{training: Training, saved: SavedGame}[]} */
export function savedTrainings() {
  const names = entryNames().filter((name) => name.startsWith(ENTRY));
  const all = names.flatMap((name) => {
    const [training, saved] = [readEntry(name), savedGame(name.slice(ENTRY.length))];
    if (!saved) removeEntry(name);
    const isWhole = training?.white && training.black && Array.isArray(training.puzzles);
    return saved && isWhole ? [{ training, saved }] : [];
  });
  return all.sort((one, other) => one.training.played - other.training.played);
}

/** A pasted game was played on the day that it names, if it names one. @param {SavedGame} saved */
function dateOf({ imported, tags, played }) {
  const isDated = imported && /^\d{4}\.\d\d\.\d\d$/.test(tags.Date ?? "");
  return (isDated && Date.parse(`${tags.Date.replaceAll(".", "-")}T12:00`)) || played;
}

/** @param {Turn} turn @param {GameReview} review @returns {Puzzle[]} */
function puzzlesOf({ game, plies }, { puzzles = [] }) {
  return puzzles.map(({ ply, fen, solution, motifs, missed, message }) => ({
    fen,
    before: {
      fen: plies[ply - 2]?.fen ?? game.start_fen,
      variant: game.variant,
      draw_rules: "off",
    },
    mistake: plies[ply - 1].move.uci,
    solver: moverOf(plies[ply - 1]) === "white" ? "black" : "white",
    solution,
    motifs: motifs.map(({ name }) => name),
    missed,
    message,
    language: language(),
  }));
}

/** A motif counts once for each note that names it. @param {PlyReview[]} plies @param {string[]} codes */
function motifsIn(plies, codes) {
  const notes = plies.flatMap((ply) => ply.notes).filter(({ code }) => codes.includes(code));
  return notes.flatMap(({ motifs = [] }) => [...new Set(motifs.map(({ name }) => name))]);
}
