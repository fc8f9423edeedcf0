/** Who plays each side. */

import { state } from "./state.js";
import { aboutLevel, capitalised } from "./words.js";

/** @param {import("./types.js").Colour} colour */
export function playerOf(colour) {
  const { mode, side, level, tags } = state.settings;
  const computer = mode === "computer" && state.levels.find((each) => each.level === level);
  if (computer && colour !== side) return { name: computer.name, about: aboutLevel(computer) };
  const role = colour === side ? "You" : "Your friend";
  const unnamed = mode === "local" ? capitalised(colour) : role;
  return { name: tags[capitalised(colour)] ?? unnamed, about: "" };
}
