/** What the user may do in a room. */

import { defaultPermissions } from "../opponents/defaults.js";
import { say } from "../say.js";
import { freeSeat } from "./room.js";

/** @param {import("./transport.js").LiveTransport} transport @returns {import("../game/opponent.js").Permissions} */
export function permissions(transport) {
  const { game } = transport;
  const defaults = defaultPermissions(game);

  function whyNotSeated() {
    if (transport.isSeated) return null;
    if (!transport.isClosed) return say("You are watching this game.");
    return say("The service no longer keeps this game. Its moves are saved here.");
  }

  function whyNoOffer() {
    if (game.status.over) return game.whyStopped();
    return whyNotSeated() ?? (freeSeat(game.saved) ? say("Your friend has not joined yet.") : null);
  }

  return {
    turn: () => whyNotSeated() ?? (defaults.turn() && (whyNoOffer() ?? defaults.turn())),
    hint: () =>
      game.status.over ? defaults.hint() : say("There are no hints in a game against a friend."),
    takeBack: () => whyNoOffer() ?? defaults.takeBack(),
    draw: whyNoOffer,
    resign: () => (game.status.over ? defaults.resign() : whyNotSeated()),
    playOn: () =>
      game.status.over || transport.isClosed
        ? null
        : say("That has to wait until the game is over."),
    rename: () => say("In a live game, each player gives a name when joining."),
  };
}
