/** The user's puzzles, and when each comes up. */

import { savedTrainings, updateTraining } from "../review/training.js";
import { usersSide } from "../storage/games.js";
import { preferences } from "../storage/preferences.js";

/** @import { Puzzle, Schedule, Training } from "../review/training.js" */
/** @import { Colour, SavedGame } from "../types.js" */
/** @typedef {{puzzle: Puzzle, saved: SavedGame, played: number, side?: Colour | null}} Exercise A puzzle, its game, and the user's side there. */

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
/** A failed puzzle comes back after the first, and after each of the others in turn while it is solved. */
const PAUSES_MS = [10 * MINUTE_MS, DAY_MS, 4 * DAY_MS];

/** In a pasted game it is the one with the user's name. Null is neither, and undefined is not known. @param {{training: Training, saved: SavedGame}} game */
export function sideIn({ training, saved }) {
  const name = preferences().name.toLowerCase();
  const isUser = (/** @type {string} */ tag) => name && saved.tags[tag]?.toLowerCase() === name;
  const named = isUser("White") ? "white" : isUser("Black") ? "black" : undefined;
  if (training.side !== undefined) return training.side;
  if (saved.watching) return null;
  return usersSide(saved) ?? named;
}

/** Failed ones first, then those of the latest games. @returns {Exercise[]} */
export function allExercises() {
  const all = savedTrainings().flatMap((game) =>
    game.training.puzzles.map((puzzle) => ({
      puzzle,
      saved: game.saved,
      played: game.training.played,
      side: sideIn(game),
    })),
  );
  const distinct = all.filter(
    ({ puzzle }, index) => index === all.findIndex((each) => each.puzzle.fen === puzzle.fen),
  );
  /** @param {Exercise} exercise */
  const rank = ({ puzzle }) => (puzzle.schedule?.due ? 0 : 1);
  return distinct.sort(
    (one, other) => rank(one) - rank(other) || other.saved.played - one.saved.played,
  );
}

/** @param {Puzzle} puzzle */
export function isDue({ schedule }) {
  return !schedule || (schedule.due !== null && schedule.due <= Date.now());
}

/** Saves how an attempt went, and gives the time at which the puzzle comes back, if it does. @param {Puzzle} puzzle @param {boolean} isSolved */
export function recordAttempt({ fen }, isSolved) {
  let due = null;
  for (const { training } of savedTrainings()) {
    const puzzle = training.puzzles.find((each) => each.fen === fen);
    if (!puzzle) continue;
    // To solve one ahead of its time shows little, and so changes nothing.
    if (!isSolved || isDue(puzzle)) puzzle.schedule = scheduleAfter(puzzle.schedule, isSolved);
    due = puzzle.schedule?.due ?? null;
    updateTraining(training);
  }
  return due;
}

/** @param {Schedule | undefined} schedule @param {boolean} isSolved @returns {Schedule} */
function scheduleAfter(schedule, isSolved) {
  if (isSolved && !schedule) return { due: null, streak: 1 };
  const streak = isSolved && schedule ? schedule.streak + 1 : 0;
  return { due: streak < PAUSES_MS.length ? Date.now() + PAUSES_MS[streak] : null, streak };
}
