/** Choosing a room's clock, and putting it in words. */

import { element } from "../dom.js";
import { language, say } from "../say.js";
import { preferences, setPreferences } from "../storage/preferences.js";
import { field, radioTiles } from "../widgets/fields.js";

/** Minutes for each side, and seconds for each move. */
const PRESETS = ["1+0", "3+2", "5+3", "10+0", "15+10", "30+0"];

/** @param {number} amount @param {"minute" | "second"} unit @param {"short" | "long"} unitDisplay */
function formatDuration(amount, unit, unitDisplay) {
  return amount.toLocaleString(language(), { style: "unit", unit, unitDisplay });
}

export function clockFields() {
  const { clock } = preferences();
  const tiles = PRESETS.map((value) => {
    const [minutes, seconds] = value.split("+").map(Number);
    const about = seconds ? `+ ${formatDuration(seconds, "second", "short")}` : undefined;
    return { value, label: formatDuration(minutes, "minute", "short"), about };
  });
  const options = [
    ...tiles,
    { value: "other", label: say("Other") },
    { value: "none", label: say("No clock") },
  ];
  const chosen = options.some(({ value }) => value === clock) ? clock : "other";
  const clocks = radioTiles("clock", say("Time for each player"), options, chosen);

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
  setPreferences({ clock });
  if (clock === "none") return undefined;
  const [minutes, seconds] = clock.split("+").map(Number);
  return { initial_s: minutes * 60, increment_s: seconds };
}

/** @param {import("../types.js").TimeControl | null} [clock] */
export function describeClock(clock) {
  if (!clock) return say("There is no clock.");
  const { initial_s: initial, increment_s: increment } = clock;
  const time =
    initial % 60
      ? formatDuration(initial, "second", "long")
      : formatDuration(initial / 60, "minute", "long");
  if (!increment) return say("Time for each player: {time}.", { time });
  const parts = { time, increment: formatDuration(increment, "second", "long") };
  return say("Time for each player: {time}, plus {increment} a move.", parts);
}
