/** Opening and leaving the modes of the board. A mode's code and styles load when it is first opened. */

import { element } from "../dom.js";
import { OpenGame } from "../game/open-game.js";
import { extendCatalogue, language, say } from "../say.js";
import { loadTurn } from "../service/api.js";
import { fetchCatalogue } from "../service/catalogues.js";
import { newGame, savedGame } from "../storage/games.js";
import { PREFIX } from "../storage/storage.js";
import { Problem } from "../tasks.js";
import { KINDS } from "./kinds.js";
import { addressOf, goToAddress, navigationTasks, showGame } from "./navigation.js";
import { page } from "./page.js";

/** @import { Mode } from "../game/mode.js" */

/**
 * @typedef {object} ModeEntry
 * @property {() => Promise<{open: (game: OpenGame, place: any) => Mode | Promise<Mode>}>} load
 * @property {boolean} [hasOwnBoard] Whether it gets a game that is never saved, in place of the open one.
 * @property {(game: OpenGame) => boolean} [allows] Whether it may be opened on this game.
 */

/** By the name that the address and the mode's stylesheet have. `main.js` fills it in. @type {Record<string, ModeEntry>} */
export const MODES = {};

const PLACE_KEY = `${PREFIX}place:`;

/** @type {WeakMap<Mode, string>} */
const names = new WeakMap();
/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();
/** What the address was last made to say. */
let addressed = { game: page.game, mode: /** @type {Mode | null} */ (null) };

/** The game that a mode with its own board has put aside. */
let aside = { id: "", address: "" };

/** The name of the open mode, if there is one. */
export function modeName() {
  return page.game?.mode ? names.get(page.game.mode) : undefined;
}

/**
 * @param {string} name
 * @param {unknown} [place] Where in the mode to start.
 * @param {import("./navigation.js").Navigation} [navigation] For a mode with its own board.
 */
export function openMode(name, place, navigation) {
  const { hasOwnBoard, allows } = MODES[name];
  return navigationTasks.replace(async (signal) => {
    const [{ open }, own] = await Promise.all([load(name), hasOwnBoard && scratchGame(signal)]);
    signal.throwIfAborted();
    const game = own || page.game;
    if (!game || allows?.(game) === false) return;
    game.closeMode();
    const mode = await open(game, place);
    if (signal.aborted) return mode.close?.();
    names.set(mode, name);
    game.mode = mode;
    const left = page.game?.saved;
    if (own && left && !left.scratch && !navigation)
      aside = { id: left.id, address: location.search };
    if (own) showGame(own, navigation, `?mode=${name}`);
    game.show({ notice: null, question: null });
    game.loadCursor();
  });
}

/** Gives the board back to play. */
export function leaveMode() {
  const { game } = page;
  if (!game || game.saved.scratch) return goToAddress(savedGame(aside.id) ? aside.address : "");
  const usual = KINDS[game.saved.kind].mode;
  if (usual) return void openMode(usual);
  game.closeMode();
  game.show({ notice: null, question: null });
}

/** Keeps the open mode in the address, and the place in it with the tab. */
export function followMode() {
  const { game } = page;
  if (!game) return;
  const { mode, saved } = game;
  const hasChanged = addressed.game === game ? addressed.mode !== mode : Boolean(mode);
  addressed = { game, mode };
  const members = [!saved.scratch && addressOf(game).slice(1), mode && `mode=${modeName()}`];
  const address = `?${members.filter(Boolean).join("&")}`;
  if (hasChanged && !saved.scratch) history.replaceState(null, "", address);
  if (mode) keepPlace(address, mode.place);
}

/** Where the user was in the mode at this address, before a reload. @param {string} search */
export function keptPlace(search) {
  try {
    return JSON.parse(sessionStorage[PLACE_KEY + search]).place;
  } catch {
    return undefined;
  }
}

/** A game that is not over must be a study or a pasted one, with no friend to cheat. @param {OpenGame} game */
export function canReview(game) {
  const { turn, saved, isAsPasted } = game;
  if (!turn.plies.length || turn.game.variant === "free") return false;
  return turn.status.over || saved.kind === "study" || (isAsPasted && canStudy(game));
}

/** @param {OpenGame} game */
export function canStudy(game) {
  return !game.whyNot("study");
}

/** @param {OpenGame} game @returns {import("../types.js").Action} */
export function studyAction(game) {
  const refusal = game.whyNot("study");
  return { icon: "study", label: say("Study"), refusal, run: () => openMode("study") };
}

/** @param {string} address @param {unknown} place */
function keepPlace(address, place) {
  try {
    sessionStorage[PLACE_KEY + address] = JSON.stringify({ place });
  } catch {
    // Storage is blocked or full, so a reload opens the mode at its start.
  }
}

/** @param {AbortSignal} signal */
async function scratchGame(signal) {
  const turn = await loadTurn({}, signal);
  const saved = newGame(turn, { kind: "same-device", scratch: true });
  return new OpenGame(saved, turn, KINDS[saved.kind].opponent);
}

/** @param {string} name */
async function load(name) {
  if (!stylesheets.has(name)) stylesheets.set(name, loadStylesheet(name));
  try {
    return (await Promise.all([MODES[name].load(), stylesheets.get(name), loadWords(name)]))[0];
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof Event)) throw error;
    stylesheets.delete(name);
    throw new Problem(say("That part of the page did not load. Reload the page."));
  }
}

/** @param {string} name */
async function loadWords(name) {
  const code = language();
  extendCatalogue(code, await fetchCatalogue(code, name));
}

/** @param {string} name */
function loadStylesheet(name) {
  const { href } = new URL(`../../styles/${name}.css`, import.meta.url);
  return new Promise((onload, onerror) => {
    const link = element("link", { rel: "stylesheet", href });
    document.head.append(Object.assign(link, { onload, onerror }));
  });
}
