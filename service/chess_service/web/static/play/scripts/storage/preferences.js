/** The user's choices that outlast a game. */

import { readEntry, writeEntry } from "./storage.js";

const DEFAULTS = {
  name: "",
  language: "",
  sound: true,
  level: 2,
  coach: false,
  autoFlip: false,
  clock: "10+0",
  engine: false,
  /** Of the people whose moves the study shows. */
  rating: 1500,
};

/** @returns {typeof DEFAULTS} */
export function preferences() {
  return { ...DEFAULTS, ...readEntry("preferences") };
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function setPreferences(changes) {
  writeEntry("preferences", { ...readEntry("preferences"), ...changes });
}
