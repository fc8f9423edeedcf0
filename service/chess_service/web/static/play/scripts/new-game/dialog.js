/** The dialog for a new game. Each kind of opponent brings its own fields. */

import { element, fill } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../say.js";
import { KINDS } from "../session/kinds.js";
import { startGame } from "../session/navigation.js";
import { Dialog, STAY_OPEN } from "../widgets/dialog.js";
import { radioTiles } from "../widgets/fields.js";
import { chosenStart, startFields } from "./start.js";

/**
 * @param {string} [suggested] One of `KINDS`.
 * @param {import("../types.js").SavedGame} [like] The game whose choices it starts with.
 */
export function openNewGame(suggested, like) {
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
  });

  const dialog = new Dialog("new-game", say("New game"));
  dialog.show(kinds, ownFields, ...startFields(like?.game.variant === "chess960"));
  dialog.onSubmit(say("Start"), async (form, signal) => {
    const start = await chosenStart(form, signal);
    if (!start) return STAY_OPEN;
    const { turn, ...origin } = start;
    // A finished game has no seat left for anyone to take.
    if (turn.status.over) return startGame(turn, { ...origin, kind: "same-device" });
    const own = await chosen.choices(form, turn, signal);
    return startGame(turn, { ...origin, kind: chosen.kind, ...own });
  });
}
