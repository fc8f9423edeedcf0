/** How strong the computer plays: choosing it, naming it, and telling the service. */

import { choices } from "../dialogs/fields.js";
import { page } from "../page.js";
import { say } from "../say.js";
import { preferences } from "../storage/preferences.js";

/** @import { Level, SavedGame } from "../types.js" */

export function strengthField() {
  const options = page.levels.map((level) => ({
    value: String(level.level),
    label: level.name,
    about: aboutLevel(level),
  }));
  return choices("level", say("Level"), options, String(preferences().level));
}

/** @param {FormData} form */
export function chosenStrength(form) {
  return { level: Number(form.get("level")) };
}

/** The members of a request, and of a saved game, that set the strength. @param {{level?: number}} source */
export function strengthOf({ level }) {
  return { level };
}

/** @param {SavedGame} saved */
export function describeStrength(saved) {
  const level = page.levels.find((each) => each.level === saved.level) ?? page.levels[0];
  return { label: level.name, about: aboutLevel(level) };
}

/** @param {Level} level */
function aboutLevel({ level, elo }) {
  return say("Level {level} · {elo}", { level, elo });
}
