/** The dialog for a new game. Each kind of opponent brings its own fields. */

import { element, fill } from "../dom.js";
import { begin } from "../game/session.js";
import { icon } from "../icons.js";
import { KINDS } from "../opponents/kinds.js";
import { say } from "../say.js";
import { choices } from "./fields.js";
import { Sheet, STAY_OPEN } from "./sheet.js";
import { chosenStart, startFields } from "./start.js";

/** @param {string} [suggested] One of `KINDS`. */
export function openSetup(suggested) {
  const offers = Object.entries(KINDS).flatMap(([kind, Kind]) => {
    const offer = Kind.offer();
    return offer ? [{ ...offer, kind, value: kind, picture: icon(offer.icon) }] : [];
  });
  let chosen =
    offers.find(({ kind, insteadOf = kind }) => suggested === kind || suggested === insteadOf) ??
    offers[0];
  const ownFields = element("div", { class: "fields" }, ...chosen.fields);
  const kinds = choices("kind", say("Opponent"), offers, chosen.kind);
  kinds.addEventListener("change", () => {
    chosen = offers[[...kinds.querySelectorAll("input")].findIndex((input) => input.checked)];
    fill(ownFields, ...chosen.fields);
  });

  const sheet = new Sheet("setup", say("New game"));
  sheet.show(kinds, ownFields, ...startFields());
  sheet.onSubmit(say("Start"), async (form, signal) => {
    const start = await chosenStart(form, signal);
    if (!start) return STAY_OPEN;
    const { turn, ...origin } = start;
    // A finished game has no seat left for anyone to take.
    if (turn.status.over) return begin(turn, { ...origin, kind: "same-device" });
    const own = await chosen.choices(form, turn, signal);
    return begin(turn, { ...origin, kind: chosen.kind, ...own });
  });
}
