/** The course, and how far the user has come in it. */

import { readEntry, writeEntry } from "../storage/storage.js";
import { pieceLessons } from "./pieces.js";
import { ruleLessons } from "./rules.js";

/** @import { Lesson } from "./task.js" */

/** For each lesson's id, how many of its tasks are done. */
const ENTRY = "lessons-1";

/** In the page's language. */
export function allLessons() {
  return [...pieceLessons(), ...ruleLessons()];
}

/** @param {Lesson} lesson */
export function tasksDone({ id, tasks }) {
  const count = readEntry(ENTRY)?.[id];
  return Number.isInteger(count) && count > 0 ? Math.min(count, tasks.length) : 0;
}

/** @param {Lesson} lesson */
export function isFinished(lesson) {
  return tasksDone(lesson) === lesson.tasks.length;
}

/** The index of the first that is not done. A finished lesson starts over. @param {Lesson} lesson */
export function nextTask(lesson) {
  return tasksDone(lesson) % lesson.tasks.length;
}

/** @param {Lesson} lesson @param {number} index Of the task. */
export function markDone(lesson, index) {
  if (index >= tasksDone(lesson))
    writeEntry(ENTRY, { ...readEntry(ENTRY), [lesson.id]: index + 1 });
}
