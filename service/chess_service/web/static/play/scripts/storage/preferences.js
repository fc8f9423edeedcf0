/** The user's choices that outlast a game. */

import { recall, remember } from "./storage.js";

const DEFAULTS = {
  name: "",
  language: "",
  sound: true,
  level: 2,
  coach: false,
  autoFlip: false,
  clock: "10+0",
};

/** @returns {typeof DEFAULTS} */
export function preferences() {
  return { ...DEFAULTS, ...recall("preferences") };
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  remember("preferences", { ...recall("preferences"), ...changes });
}
