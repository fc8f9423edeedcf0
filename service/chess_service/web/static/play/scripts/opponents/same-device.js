/** Two players who share this device. It also shows a pasted game that is over. */

import { tickBox } from "../dialogs/fields.js";
import { branch } from "../game/session.js";
import { NAME_TAG } from "../game/tags.js";
import { say, sentences } from "../say.js";
import { prefer, preferences } from "../storage/preferences.js";
import { pause } from "../tasks.js";
import { checkWarning, colourName } from "../words.js";
import { BEAT_MS, Opponent } from "./opponent.js";

/** @import { Colour, SavedGame } from "../types.js" */
/** @import { Offer, Player } from "./opponent.js" */

export class SameDevice extends Opponent {
  /** @returns {Offer} */
  static offer() {
    return {
      icon: "two",
      label: say("Two players"),
      about: say("on this device"),
      fields: [tickBox("autoFlip", say("Flip the board after each move"), preferences().autoFlip)],
      choices: async (form) => {
        const autoFlip = form.has("autoFlip");
        prefer({ autoFlip });
        return { autoFlip };
      },
    };
  }

  static usersSide() {
    return null;
  }

  /** @param {SavedGame} saved @param {Colour} colour @returns {Player} */
  static player({ tags }, colour) {
    const name = tags[NAME_TAG[colour]];
    return { name, label: name ?? colourName(colour) };
  }

  onTurn() {
    const { game } = this;
    if (!game.saved.autoFlip || game.status.over) return;
    game.turnTasks.run(async (signal) => {
      await pause(BEAT_MS, signal);
      game.face(game.status.turn);
    });
  }

  userPlays() {
    return true;
  }

  message() {
    return { ...super.message(), text: sentences(checkWarning(this.game.status)) };
  }

  whyNotThatPiece() {
    return this.#isWhitesTurn() ? say("It is White's turn.") : say("It is Black's turn.");
  }

  branchChoices() {
    const { autoFlip, imported, tags } = this.game.saved;
    return { kind: "same-device", autoFlip, tags: imported ? {} : tags };
  }

  /** One stray tap must not cost a pasted game its result, its tags and its review. */
  takeBack() {
    const { game } = this;
    if (game.isAsPasted && game.status.over) branch(game, this.pliesToTakeBack());
    else super.takeBack();
  }

  offerDraw() {
    const [title, text] = this.#isWhitesTurn()
      ? [say("White offers a draw"), say("Does Black agree?")]
      : [say("Black offers a draw"), say("Does White agree?")];
    const yes = { label: say("Accept the draw"), run: () => this.end("agree_draw") };
    this.confirm(title, text, yes, say("Decline"));
  }

  resign() {
    const side = this.game.status.turn;
    const title = this.#isWhitesTurn() ? say("Resign for White?") : say("Resign for Black?");
    const yes = { label: say("Yes, resign"), run: () => this.end("resign", side) };
    this.confirm(title, say("This ends the game."), yes, say("Keep playing"));
  }

  #isWhitesTurn() {
    return this.game.status.turn === "white";
  }
}
