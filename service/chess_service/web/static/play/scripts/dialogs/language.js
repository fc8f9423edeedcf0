/** Which language the page speaks: the one that the user chose, or else the browser's. */

import { button, element } from "../dom.js";
import { redraw } from "../redraw.js";
import { extendCatalogue, language, say, useCatalogue } from "../say.js";
import { call, inLanguage } from "../service/api.js";
import { fetchCatalogue } from "../service/catalogues.js";
import { modeName, openMode } from "../session/modes.js";
import { navigationTasks, resumeGame } from "../session/navigation.js";
import { page } from "../session/page.js";
import { preferences, setPreferences } from "../storage/preferences.js";
import { Problem } from "../tasks.js";
import { Dialog } from "../widgets/dialog.js";

/** The service lists them in `index.html`. */
const LANGUAGES = (document.documentElement.dataset.languages || "en").split(" ");

export function openLanguages() {
  const dialog = new Dialog("languages", say("Language"));
  /** @param {string} code */
  async function choose(code) {
    if (!(await switchTo(code)))
      throw new Problem(say("That language could not be loaded. Try again."));
    setPreferences({ language: code });
    dialog.close();
  }
  const buttons = LANGUAGES.map((code) => {
    const isCurrent = code === language();
    const look = isCurrent ? "button primary" : "button";
    const attributes = { class: look, lang: code, "aria-current": isCurrent && "true" };
    return button(attributes, () => dialog.tasks.replace(() => choose(code)), ownName(code));
  });
  dialog.show(element("div", { class: "languages" }, ...buttons));
}

/** All tabs speak alike, since they share the sentences that are saved with a game. */
export function followChosenLanguage() {
  const tags = [preferences().language, ...navigator.languages];
  const codes = tags.flatMap((tag) => [tag, String(tag).split("-")[0]]);
  return switchTo(codes.find((code) => LANGUAGES.includes(code)) ?? "en");
}

/**
 * Opens the game again, which renews all that the service has said about it. False if the catalogue
 * did not come, and the page speaks as before.
 * @param {string} code
 */
async function switchTo(code) {
  if (code === language()) return true;
  try {
    const mode = modeName();
    const parts = [fetchCatalogue(code), mode ? fetchCatalogue(code, mode) : undefined];
    const [first, ofMode] = await Promise.all(parts);
    useCatalogue(code, first);
    extendCatalogue(code, ofMode);
  } catch {
    return false;
  }
  redraw();
  if (!page.game) return true;
  navigationTasks.replace(async (signal) => {
    page.levels = (await call(inLanguage("ai/levels"), null, signal)).levels;
    if (!page.game) return;
    const { saved, mode } = page.game;
    const [name, place] = [modeName(), mode?.place];
    if (!saved.scratch) await resumeGame(saved, signal, "replaceState");
    if (name) openMode(name, place, "replaceState");
  });
  return true;
}

/** As its speakers write it, so that they find it whatever the page speaks. @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}
