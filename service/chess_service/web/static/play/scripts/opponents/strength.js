/** How strong the computer plays: choosing it, naming it, and telling the service. */

import { button, element } from "../dom.js";
import { say } from "../say.js";
import { page } from "../session/page.js";
import { radioTiles } from "../widgets/fields.js";

/** @import { Level, SavedGame } from "../types.js" */
/** @typedef {{level?: number, elo?: number}} Strength A named level, or a rating in place of one. */

const LOWEST_ELO = 300;
const BUTTON_STEP = 50;
/** The stronger side of such a gap scores about 64%. */
const SUGGESTED_STEP = 100;

/** The named levels and the slider, which follow each other. @param {Strength} first */
export function strengthFields(first) {
  const options = page.levels.map((level) => ({
    value: String(level.level),
    label: level.name,
    about: aboutLevel(level),
  }));
  const tiles = radioTiles("level", say("Level"), options, "");
  const range = { min: LOWEST_ELO, max: highestElo(), step: 10, "aria-label": say("Rating") };
  const slider = element("input", { type: "range", name: "elo", ...range });
  const readout = element("b", { "aria-hidden": "true" });

  /** @param {number} elo */
  function set(elo) {
    const { level } = strengthAt(elo);
    slider.value = String(elo);
    readout.textContent = say("Rating {elo}", { elo: withinRange(elo) });
    for (const radio of tiles.querySelectorAll("input")) radio.checked = radio.value === `${level}`;
  }

  /** @param {string} label @param {string} sign @param {number} step */
  const stepButton = (label, sign, step) =>
    button({ class: "button", "aria-label": label }, () => set(slider.valueAsNumber + step), sign);

  slider.oninput = () => set(slider.valueAsNumber);
  tiles.onchange = ({ target }) => {
    if (target instanceof HTMLInputElement) set(eloOf({ level: Number(target.value) }));
  };
  set(eloOf(first));
  const weaker = stepButton(say("Weaker"), "−", -BUTTON_STEP);
  const stronger = stepButton(say("Stronger"), "+", BUTTON_STEP);
  return [tiles, element("div", { class: "rating" }, weaker, readout, slider, stronger)];
}

/** @param {FormData} form @returns {Strength} */
export function chosenStrength(form) {
  if (!form.has("level")) return strengthAt(Number(form.get("elo")));
  return strengthOf({ level: Number(form.get("level")) });
}

/** The members of a request, and of a saved game, that set the strength. @param {Strength} source @returns {Strength} */
export function strengthOf({ level, elo }) {
  return { level: elo ? undefined : level, elo };
}

/** A rating between two levels goes by the nearer one's name. @param {SavedGame} saved */
export function describeStrength(saved) {
  const elo = eloOf(saved);
  const [level] = page.levels.toSorted((a, b) => Math.abs(a.elo - elo) - Math.abs(b.elo - elo));
  if (!saved.elo) return { label: level.name, about: aboutLevel(level), brief: level.name };
  return { label: level.name, about: say("Rating {elo}", { elo }), brief: String(elo) };
}

/** A step up after a win and down after a loss. Null after a draw, and at the scale's end. @param {SavedGame} saved */
export function suggestedStrength(saved) {
  const { winner } = saved.status;
  const isUp = winner === saved.side;
  const elo = withinRange(eloOf(saved) + (isUp ? SUGGESTED_STEP : -SUGGESTED_STEP));
  if (!winner || elo === eloOf(saved)) return null;
  const label = isUp ? say("Step up to {elo}", { elo }) : say("Step down to {elo}", { elo });
  return { label, strength: strengthAt(elo) };
}

/** @param {number} rating @returns {Strength} */
function strengthAt(rating) {
  const elo = withinRange(rating);
  const level = page.levels.find((each) => each.elo === elo)?.level;
  return strengthOf(level ? { level } : { elo });
}

/** @param {Strength} strength */
function eloOf({ level, elo }) {
  return elo ?? (page.levels.find((each) => each.level === level) ?? page.levels[0]).elo;
}

function highestElo() {
  return Math.max(...page.levels.map((level) => level.elo));
}

/** @param {number} elo */
function withinRange(elo) {
  return Math.min(Math.max(elo, LOWEST_ELO), highestElo());
}

/** @param {Level} level */
function aboutLevel({ level, elo }) {
  return say("Level {level} · {elo}", { level, elo });
}
