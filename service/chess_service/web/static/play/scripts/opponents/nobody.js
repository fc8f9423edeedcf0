/** A game or a position that is there to be studied. Nobody plays it. */

import { button } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../say.js";
import { openMode, studyAction } from "../session/modes.js";
import { defaultPermissions } from "./defaults.js";
import { sameDevice } from "./same-device.js";

/** @type {import("../session/kinds.js").Kind} */
export const nobody = {
  mode: "study",
  opponent(game) {
    const whyNot = () => say("This game is open for study.");
    const { transport } = sameDevice.opponent(game);
    const refusals = { turn: whyNot, hint: whyNot, takeBack: whyNot, draw: whyNot, resign: whyNot };
    return {
      transport: Object.assign(transport, { onTurn: () => game.mode ?? openMode("study") }),
      wording: { playing: () => ({ title: whyNot(), actions: [studyAction(game)] }) },
      permissions: { ...defaultPermissions(game), ...refusals },
    };
  },
  form: () => ({
    icon: "study",
    label: say("Study"),
    about: say("both sides"),
    fields: [setupButton()],
    choices: async () => ({}),
  }),
  player: sameDevice.player,
};

function setupButton() {
  const setUp = () => {
    made.closest("dialog")?.close();
    openMode("setup");
  };
  const made = button({ class: "button" }, setUp, icon("setup"), say("Set up a position"));
  return made;
}
