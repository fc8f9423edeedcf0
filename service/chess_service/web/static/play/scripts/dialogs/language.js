/** The switch between languages. */

import { button, element } from "../dom.js";
import { opening, resume } from "../game/session.js";
import { inLanguage, LANGUAGES, speak, wantedLanguage } from "../languages.js";
import { page, redraw } from "../page.js";
import { openReview } from "../review/actions.js";
import { language, say } from "../say.js";
import { call } from "../service/api.js";
import { prefer } from "../storage/preferences.js";
import { Problem } from "../tasks.js";
import { Sheet } from "./sheet.js";

export function openLanguages() {
  const sheet = new Sheet("languages", say("Language"));
  /** @param {string} code */
  async function choose(code) {
    if (!(await switchTo(code)))
      throw new Problem(say("That language could not be loaded. Try again."));
    prefer({ language: code });
    sheet.close();
  }
  const buttons = LANGUAGES.map((code) => {
    const isSpoken = code === language();
    const look = isSpoken ? "button primary" : "button";
    const attributes = { class: look, lang: code, "aria-current": isSpoken && "true" };
    return button(attributes, () => sheet.tasks.replace(() => choose(code)), ownName(code));
  });
  sheet.show(element("div", { class: "languages" }, ...buttons));
}

/** All tabs speak alike, since they share the sentences that are saved with a game. */
export function followChosenLanguage() {
  return switchTo(wantedLanguage());
}

/** Opens the game again, which renews all that the service has said about it. @param {string} code */
async function switchTo(code) {
  if (code === language()) return true;
  if (!(await speak(code))) return false;
  redraw();
  if (!page.game) return true;
  opening.replace(async (signal) => {
    page.levels = (await call(inLanguage("ai/levels"), null, signal)).levels;
    if (!page.game) return;
    const { saved, review } = page.game;
    const game = await resume(saved, signal, "replaceState");
    if (review) openReview(game);
  });
  return true;
}

/** As its speakers write it, so that they find it whatever the page speaks. @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}
