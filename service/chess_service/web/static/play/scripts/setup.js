/** The dialog for a new game. */

import { call, Problem } from "./api.js";
import { shuffledFen } from "./chess960.js";
import { byId, element, typedById } from "./dom.js";
import { enter } from "./game.js";
import { importPgn } from "./pgn.js";
import { state } from "./state.js";
import { aboutLevel } from "./words.js";

/** @import { Colour, Game, Settings, Turn } from "./types.js" */

const STARTS_LIKE_FEN = /^["'`“]?(\w+\/){2}/;

const dialog = typedById("setup", HTMLDialogElement);
const form = typedById("setup-form", HTMLFormElement);
const pasted = typedById("pasted", HTMLTextAreaElement);
const error = byId("setup-error");
let starting = new AbortController();

/** @param {Settings["mode"]} [mode] */
export function openSetup(mode = state.settings.mode) {
  listLevels();
  form.mode.value = mode;
  form.level.value = state.settings.level;
  form.coach.checked = state.settings.coach;
  form.autoFlip.checked = state.settings.autoFlip;
  pasted.value = error.textContent = "";
  showOptionsOfMode();
  dialog.showModal();
}

function listLevels() {
  const choices = state.levels.map((level) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name: "level", value: String(level.level) }),
      element("b", {}, level.name),
      element("small", {}, aboutLevel(level)),
    ),
  );
  byId("levels").replaceChildren(element("legend", {}, "Level"), ...choices);
}

function showOptionsOfMode() {
  for (const part of form.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-modes~="${form.mode.value}"]`));
  }
}

/** @param {AbortSignal} signal @returns {Promise<{game: Game, tags?: Settings["tags"]}>} */
async function chosenStart(signal) {
  const text = pasted.value.trim();
  if (text && !STARTS_LIKE_FEN.test(text)) return importPgn(text, signal);
  if (form.chess960.checked) return { game: { variant: "chess960", fen: text || shuffledFen() } };
  return { game: { fen: text } };
}

/** @returns {Colour} */
function chosenSide() {
  if (form.side.value !== "random") return form.side.value;
  return Math.random() < 0.5 ? "white" : "black";
}

/** @param {AbortSignal} signal */
async function start(signal) {
  const { game, tags = {} } = await chosenStart(signal);
  /** @type {Turn} */
  const turn = await call("legal-moves", { ...game, plies: true }, signal);
  /** @type {Settings} */
  const settings = {
    mode: form.mode.value,
    side: form.mode.value === "local" ? "white" : chosenSide(),
    level: Number(form.level.value),
    coach: form.coach.checked,
    autoFlip: form.autoFlip.checked,
    tags,
  };
  enter(turn, { settings, orientation: settings.side, review: null, loaded: true });
  dialog.close();
}

form.addEventListener("change", showOptionsOfMode);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  starting.abort();
  starting = new AbortController();
  const { signal } = starting;
  error.textContent = "";
  try {
    await start(signal);
  } catch (failure) {
    if (failure instanceof Problem) error.textContent = failure.message;
    else if (!signal.aborted) throw failure;
  }
});
dialog.addEventListener("close", () => starting.abort());
byId("setup-cancel").addEventListener("click", () => dialog.close());
