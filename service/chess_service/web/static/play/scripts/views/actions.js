/** What the user can do besides moving, and where its buttons are. The menu has them all. */

import { openLanguages } from "../dialogs/language.js";
import { openMyGames } from "../dialogs/my-games.js";
import { openNames } from "../dialogs/names.js";
import { openSetup } from "../dialogs/setup.js";
import { Sheet } from "../dialogs/sheet.js";
import { byId, element } from "../dom.js";
import { showHint } from "../game/coach.js";
import { downloadPgn } from "../game/download.js";
import { opposite } from "../game/position.js";
import { page } from "../page.js";
import { canReview, reviewAction, reviewTools } from "../review/actions.js";
import { say } from "../say.js";
import { prefer, preferences } from "../storage/preferences.js";
import { drawButtons } from "./buttons.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action } from "../types.js" */

export function drawActions() {
  const { game } = page;
  if (!game) return;
  /** @type {Action} */
  const menu = { icon: "menu", label: say("Menu"), run: () => openMenu(game) };
  drawButtons(byId("places"), places());
  const playing = game.review ? [] : [...game.opponent.actions(), ...endings(game)];
  drawButtons(byId("tools"), [...help(game), ...playing]);
  drawButtons(byId("shortcuts"), [menu, flip(game), ...help(game).slice(0, 2)]);
}

/** @param {OpenGame} game */
function openMenu(game) {
  const sheet = new Sheet("menu", say("Menu"));
  const groups = [
    places(),
    game.review ? help(game) : [...help(game), ...endings(game)],
    [...game.opponent.actions(), sound(), languages(), flip(game), ...papers(game)],
  ];
  const rows = groups.map((actions) => {
    const row = element("div", { class: "menu-group" });
    drawButtons(row, actions);
    // Before the action, which may open a dialog or speak through the page behind.
    row.addEventListener("click", () => sheet.close(), { capture: true });
    return row;
  });
  sheet.show(...rows);
  // A rematch can replace the game that these buttons act on.
  game.gameTasks.run(async (signal) => signal.addEventListener("abort", () => sheet.close()));
}

/** @returns {Action[]} */
function places() {
  return [
    { icon: "games", label: say("My games"), run: openMyGames },
    { icon: "plus", label: say("New game"), run: () => openSetup(page.game?.saved.kind) },
  ];
}

/** @param {OpenGame} game @returns {Action[]} */
function help(game) {
  if (game.review) return reviewTools(game.review);
  const { opponent } = game;
  return [
    {
      icon: "undo",
      label: say("Take back"),
      refusal: opponent.whyNoTakeBack(),
      run: () => opponent.takeBack(),
    },
    game.status.over && canReview(game)
      ? reviewAction(game)
      : {
          icon: "hint",
          label: say("Hint"),
          refusal: opponent.whyNoHint(),
          run: () => showHint(game),
        },
  ];
}

/** @param {OpenGame} game @returns {Action[]} */
function endings(game) {
  const { opponent } = game;
  const canClaim = () => game.status.claims.some((claim) => claim.move === null);
  return [
    {
      icon: "draw",
      label: say("Draw"),
      refusal: opponent.whyNoDraw(),
      pressed: opponent.isOfferingDraw() || undefined, // or the menu would draw it as a setting
      run: () => (canClaim() ? opponent.end("claim_draw") : opponent.offerDraw()),
    },
    {
      icon: "flag",
      label: say("Resign"),
      refusal: opponent.whyNoResigning(),
      run: () => opponent.resign(),
    },
  ];
}

/** @param {OpenGame} game @returns {Action} */
function flip(game) {
  return {
    icon: "flip",
    label: say("Flip the board"),
    run: () => game.face(opposite(game.orientation)),
  };
}

/** @returns {Action} */
function languages() {
  return { icon: "globe", label: say("Language"), run: openLanguages };
}

/** @returns {Action} */
function sound() {
  const pressed = preferences().sound;
  return { icon: "sound", label: say("Sound"), pressed, run: () => prefer({ sound: !pressed }) };
}

/** @param {OpenGame} game @returns {Action[]} */
function papers(game) {
  return [
    {
      icon: "name",
      label: say("Players' names"),
      refusal: game.opponent.whyNoNames(),
      run: () => openNames(game),
    },
    { icon: "save", label: say("Download PGN"), run: () => downloadPgn(game) },
    { icon: "code", label: say("API for developers"), run: () => location.assign("docs") },
  ];
}
