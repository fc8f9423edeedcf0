/** What the user can do besides moving, and where its buttons are. The menu has them all. */

import { openLanguages } from "../dialogs/language.js";
import { openMyGames } from "../dialogs/my-games.js";
import { openNames } from "../dialogs/names.js";
import { byId, element } from "../dom.js";
import { showHint } from "../game/coach.js";
import { openNewGame } from "../new-game/dialog.js";
import { opposite } from "../position.js";
import { say } from "../say.js";
import { openDetails } from "../session/details.js";
import { downloadPgn } from "../session/download.js";
import { canReview, openMode, studyAction } from "../session/modes.js";
import { page } from "../session/page.js";
import { usersSide } from "../storage/games.js";
import { preferences, setPreferences } from "../storage/preferences.js";
import { Dialog } from "../widgets/dialog.js";
import { drawButtons } from "./buttons.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action } from "../types.js" */

export function drawActions() {
  const { game } = page;
  if (!game) return;
  /** @type {Action} */
  const menu = { icon: "menu", label: say("Menu"), run: () => openMenu(game) };
  drawButtons(byId("header-actions"), headerActions());
  const playing = game.mode ? [] : [...(game.wording.actions?.() ?? []), ...endingActions(game)];
  drawButtons(byId("tools"), [...tools(game), ...playing]);
  drawButtons(byId("shortcuts"), [menu, flip(game), ...tools(game).slice(0, 2)]);
}

/** @param {OpenGame} game */
function openMenu(game) {
  const dialog = new Dialog("menu", say("Menu"));
  const groups = [
    [...headerActions(), ...exercises()],
    [
      ...tools(game),
      ...(game.mode ? [] : [...endingActions(game), studyAction(game)]),
      ...(game.wording.menuActions?.() ?? []),
    ],
    [...(game.wording.actions?.() ?? []), sound(), languages(), flip(game), ...recordActions(game)],
  ];
  const rows = groups.map((actions) => {
    const row = element("div", { class: "menu-group" });
    drawButtons(row, actions);
    // Before the action, which may open a dialog or speak through the page behind.
    row.addEventListener("click", () => dialog.close(), { capture: true });
    return row;
  });
  dialog.show(...rows);
  // A rematch can replace the game that these buttons act on.
  game.gameTasks.run(async (signal) => signal.addEventListener("abort", () => dialog.close()));
}

/** @returns {Action[]} */
function headerActions() {
  return [
    { icon: "games", label: say("My games"), run: openMyGames },
    {
      icon: "plus",
      label: say("New game"),
      run: () => openNewGame(page.game?.mode ? undefined : page.game?.saved.kind),
    },
  ];
}

/** @returns {Action[]} */
function exercises() {
  return [
    { icon: "learn", label: say("Learn to play"), run: () => openMode("learn") },
    { icon: "target", label: say("Puzzles"), run: () => openMode("train") },
  ];
}

/** @param {OpenGame} game @returns {Action[]} */
function tools(game) {
  if (game.mode) return game.mode.tools();
  const refusal = game.isLookingBack ? game.whyNoMove() : game.whyNot("takeBack");
  return [
    { icon: "undo", label: say("Take back"), refusal, run: () => takeBack(game) },
    game.status.over && canReview(game)
      ? { icon: "graph", label: say("Review"), run: () => openMode("review") }
      : {
          icon: "hint",
          label: say("Hint"),
          refusal: game.whyNot("hint"),
          run: () => showHint(game),
        },
  ];
}

/** @param {OpenGame} game @returns {Action[]} */
function endingActions(game) {
  const { transport } = game;
  return [
    {
      icon: "draw",
      label: say("Draw"),
      refusal: game.whyNot("draw"),
      pressed: transport.isOfferingDraw || undefined, // or the menu would draw it as a setting
      run: () => (game.canClaimDraw ? transport.end("claim_draw") : transport.offerDraw()),
    },
    {
      icon: "flag",
      label: transport.mayAbort ? say("Call off") : say("Resign"),
      refusal: game.whyNot("resign"),
      run: () => (transport.mayAbort ? callOff(game) : resign(game)),
    },
  ];
}

/** Asks before it undoes a result. A pasted game keeps its own, since play goes on in a copy. @param {OpenGame} game */
function takeBack(game) {
  const run = () => game.transport.takeBack();
  if (!game.status.over || game.isAsPasted) return run();
  const yes = { label: say("Yes, reopen it"), run };
  game.confirm(say("Reopen the game?"), say("Its result is undone."), yes, say("Keep the result"));
}

/** @param {OpenGame} game */
function callOff(game) {
  const yes = { label: say("Yes, call it off"), run: () => game.transport.abort?.() };
  game.confirm(say("Call the game off?"), say("It ends with no result."), yes, say("Keep playing"));
}

/** Asks first. Of two players on one device, the one to move resigns. @param {OpenGame} game */
function resign(game) {
  const user = usersSide(game.saved);
  const side = user ?? game.status.turn;
  const forSide = side === "white" ? say("Resign for White?") : say("Resign for Black?");
  const title = user ? say("Resign?") : forSide;
  const yes = { label: say("Yes, resign"), run: () => game.transport.end("resign", side) };
  game.confirm(title, say("This ends the game."), yes, say("Keep playing"));
}

/** @param {OpenGame} game @returns {Action} */
function flip(game) {
  return {
    icon: "flip",
    label: say("Flip the board"),
    run: () => game.setOrientation(opposite(game.orientation)),
  };
}

/** @returns {Action} */
function languages() {
  return { icon: "globe", label: say("Language"), run: openLanguages };
}

/** @returns {Action} */
function sound() {
  const pressed = preferences().sound;
  return {
    icon: "sound",
    label: say("Sound"),
    pressed,
    run: () => setPreferences({ sound: !pressed }),
  };
}

/** @param {OpenGame} game @returns {Action[]} */
function recordActions(game) {
  /** @type {Action} */
  const api = {
    icon: "code",
    label: say("API for developers"),
    run: () => location.assign("docs"),
  };
  if (game.saved.scratch) return [api];
  /** @type {Action} */
  const details = { icon: "info", label: say("Game details"), run: () => openDetails(game) };
  return [
    {
      icon: "name",
      label: say("Players' names"),
      refusal: game.whyNot("rename"),
      run: () => openNames(game),
    },
    ...(game.saved.imported ? [details] : []),
    { icon: "save", label: say("Download PGN"), run: () => downloadPgn(game) },
    api,
  ];
}
