/** The dialog for a new game. Each kind of opponent brings its own fields. */

import { element, fill } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../say.js";
import { loadTurn } from "../service/api.js";
import { KINDS } from "../session/kinds.js";
import { Dialog, STAY_OPEN } from "../widgets/dialog.js";
import { radioTiles } from "../widgets/fields.js";
import { begin } from "./begin.js";
import { chosenStart, startFields } from "./start.js";

/**
 * @param {string} [suggested] One of `KINDS`.
 * @param {Partial<import("../types.js").SavedGame>} [like] The game whose choices it starts with.
 * @param {import("../types.js").Game} [from] Where it starts, if that is settled.
 */
export function openNewGame(suggested, like, from) {
  const forms = Object.entries(KINDS).flatMap(([kind, { form }]) => {
    const own = form(like);
    return own ? [{ ...own, kind, value: kind, picture: icon(own.icon) }] : [];
  });
  let chosen =
    forms.find(({ kind, insteadOf = kind }) => suggested === kind || suggested === insteadOf) ??
    forms[0];
  const ownFields = element("div", { class: "fields" }, ...chosen.fields);
  const kinds = radioTiles("kind", say("Opponent"), forms, chosen.kind);
  kinds.addEventListener("change", () => {
    chosen = forms[[...kinds.querySelectorAll("input")].findIndex((input) => input.checked)];
    fill(ownFields, ...chosen.fields);
    if (chosen.kind === "study") kinds.form?.querySelector("details")?.setAttribute("open", "");
  });

  const dialog = new Dialog("new-game", say("New game"));
  dialog.show(kinds, ownFields, ...(from ? [] : startFields(like?.game?.variant === "chess960")));
  dialog.onSubmit(say("Start"), async (form, signal) => {
    const start = from ? { turn: await loadTurn(from, signal) } : await chosenStart(form, signal);
    if (!start) return STAY_OPEN;
    return begin(start, chosen.kind, () => chosen.choices(form, start.turn, signal));
  });
}
