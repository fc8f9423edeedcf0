/** Two players who share this device. It also shows a pasted game that is over. */

import { NAME_TAG } from "../game/tags.js";
import { say, sentences } from "../say.js";
import { playOnFrom } from "../session/navigation.js";
import { preferences, setPreferences } from "../storage/preferences.js";
import { sleep } from "../tasks.js";
import { checkbox } from "../widgets/fields.js";
import { checkWarning, colourName, toMove } from "../words.js";
import { AFTER_MOVE_MS, defaultPermissions, LocalTransport, whyNotYet } from "./defaults.js";

/** @type {import("../session/kinds.js").Kind} */
export const sameDevice = {
  opponent: (game) => ({
    transport: new SameDeviceTransport(game),
    wording: { playing: () => sideToMove(game.status) },
    permissions: {
      ...defaultPermissions(game),
      turn: () => null,
      study: () => (game.isAsPasted || !game.turn.plies.length ? null : whyNotYet(game)),
    },
  }),
  form: () => ({
    icon: "two",
    label: say("Two players"),
    about: say("on this device"),
    fields: [checkbox("autoFlip", say("Flip the board after each move"), preferences().autoFlip)],
    choices: async (form) => {
      const autoFlip = form.has("autoFlip");
      setPreferences({ autoFlip });
      return { autoFlip };
    },
  }),
  player({ tags }, colour) {
    const name = tags[NAME_TAG[colour]];
    return { name, label: name ?? colourName(colour) };
  },
  playOn: ({ kind, autoFlip, imported, tags }) => ({ kind, autoFlip, tags: imported ? {} : tags }),
};

class SameDeviceTransport extends LocalTransport {
  onTurn() {
    const { game } = this;
    if (!game.saved.autoFlip || game.status.over) return;
    game.turnTasks.run(async (signal) => {
      await sleep(AFTER_MOVE_MS, signal);
      game.setOrientation(game.status.turn);
    });
  }

  /** The copy is against the opponent who was chosen when the game was pasted. */
  takeBack() {
    const { game } = this;
    if (game.isAsPasted && game.status.over) playOnFrom(game, game.pliesToTakeBack);
    else super.takeBack();
  }

  offerDraw() {
    const [title, text] =
      this.game.status.turn === "white"
        ? [say("White offers a draw"), say("Does Black agree?")]
        : [say("Black offers a draw"), say("Does White agree?")];
    const yes = { label: say("Accept the draw"), run: () => this.end("agree_draw") };
    this.game.confirm(title, text, yes, say("Decline"));
  }
}

/** @param {import("../types.js").Status} status */
function sideToMove(status) {
  return { title: toMove(status.turn), text: sentences(checkWarning(status)), king: status.turn };
}
