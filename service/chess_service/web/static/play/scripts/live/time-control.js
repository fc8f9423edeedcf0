/** Choosing a room's clock, and putting it in words. */

import { choices, field } from "../dialogs/fields.js";
import { element } from "../dom.js";
import { language, say } from "../say.js";
import { prefer, preferences } from "../storage/preferences.js";

/** Minutes for each side, and seconds for each move. */
const USUAL = ["1+0", "3+2", "5+3", "10+0", "15+10", "30+0"];

/** @param {number} amount @param {"minute" | "second"} unit @param {"short" | "long"} unitDisplay */
function measure(amount, unit, unitDisplay) {
  return amount.toLocaleString(language(), { style: "unit", unit, unitDisplay });
}

export function clockFields() {
  const { clock } = preferences();
  const tiles = USUAL.map((value) => {
    const [minutes, seconds] = value.split("+").map(Number);
    const about = seconds ? `+ ${measure(seconds, "second", "short")}` : undefined;
    return { value, label: measure(minutes, "minute", "short"), about };
  });
  const options = [
    ...tiles,
    { value: "other", label: say("Other") },
    { value: "none", label: say("No clock") },
  ];
  const chosen = options.some(({ value }) => value === clock) ? clock : "other";
  const clocks = choices("clock", say("Time for each player"), options, chosen);

  const [minutes, seconds] = chosen === "other" ? clock.split("+") : [20, 5];
  const number = { type: "number", required: true };
  const other = element(
    "fieldset",
    { class: "other-clock", disabled: chosen !== "other" },
    field(say("Minutes"), {
      ...number,
      name: "minutes",
      value: minutes,
      min: 0.25,
      max: 180,
      step: 0.25,
    }),
    field(say("Seconds added per move"), {
      ...number,
      name: "seconds",
      value: seconds,
      min: 0,
      max: 180,
    }),
  );
  clocks.addEventListener("change", () => {
    other.disabled = !clocks.querySelector("[value=other]:checked");
  });
  return [clocks, other];
}

/** As the API takes it. It is remembered for the next game. @param {FormData} form */
export function chosenClock(form) {
  const other = `${Number(form.get("minutes"))}+${Number(form.get("seconds"))}`;
  const clock = form.get("clock") === "other" ? other : String(form.get("clock"));
  prefer({ clock });
  if (clock === "none") return undefined;
  const [minutes, seconds] = clock.split("+").map(Number);
  return { initial_s: minutes * 60, increment_s: seconds };
}

/** @param {import("./entry.js").Clock | null} [clock] */
export function describeClock(clock) {
  if (!clock) return say("There is no clock.");
  const { initial_s: initial, increment_s: increment } = clock;
  const time =
    initial % 60 ? measure(initial, "second", "long") : measure(initial / 60, "minute", "long");
  if (!increment) return say("Time for each player: {time}.", { time });
  const parts = { time, increment: measure(increment, "second", "long") };
  return say("Time for each player: {time}, plus {increment} a move.", parts);
}
