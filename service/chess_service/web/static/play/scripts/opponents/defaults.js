/** What most opponents share. It suits a game that lives in this browser, with the user on one side. */

import { NAME_TAG } from "../game/tags.js";
import { say } from "../say.js";
import { hasEnded } from "../storage/games.js";
import { preferences } from "../storage/preferences.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Colour, Ending, Move, SavedGame, Turn } from "../types.js" */

/** Time to see one's own move land, before the computer answers or the board turns. */
export const AFTER_MOVE_MS = 400;

/** Changes the game through the stateless routes. */
export class LocalTransport {
  /** What a take-back or an ending resets in the saved game. @type {Partial<SavedGame>} */
  resets = {};

  /** @param {OpenGame} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    this.game.enterTurn(await this.turnAfter(move, signal));
  }

  /** @param {Move} move @param {AbortSignal} signal @returns {Promise<Turn>} */
  turnAfter(move, signal) {
    return this.game.call("move", { move: move.uci, plies: true }, signal);
  }

  takeBack() {
    this.game.change("undo", { count: this.game.pliesToTakeBack }, this.resets);
  }

  /** @param {Ending} action @param {Colour} [by] */
  end(action, by) {
    this.game.change("end", { action, by }, this.resets);
  }
}

/** @param {OpenGame} game @returns {import("../game/opponent.js").Permissions} */
export function defaultPermissions(game) {
  return {
    turn: () => (game.status.turn === game.saved.side ? null : say("It is your opponent's turn.")),
    hint: () => game.whyNoMove(),
    takeBack() {
      if (game.pending) return game.whyStopped();
      if (game.pliesToTakeBack <= game.turn.plies.length) return null;
      return say("There is no move of yours to take back.");
    },
    draw: () => game.whyStopped(),
    resign: () => game.whyStopped(),
    playOn: () => null,
    study: () => game.pending && game.whyStopped(),
    rename: () => null,
  };
}

/** Why nothing that leads to the engine is open in a game against a person. @param {OpenGame} game */
export function whyNotYet(game) {
  return hasEnded(game.saved) ? null : say("That has to wait until the game is over.");
}

/** @type {import("../session/kinds.js").Kind["player"]} */
export function defaultPlayer({ side, tags }, colour) {
  const name = tags[NAME_TAG[colour]] ?? (colour === side ? preferences().name : "");
  return { name, label: name || (colour === side ? say("You") : say("Your friend")) };
}
