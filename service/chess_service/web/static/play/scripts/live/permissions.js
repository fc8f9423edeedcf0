/** What the user may do in a room. */

import { defaultPermissions, whyNotYet } from "../opponents/defaults.js";
import { say, sentences } from "../say.js";
import { hasEnded } from "../storage/games.js";
import { offerWords } from "./offers.js";
import { howToBringSeat } from "./other-device.js";
import { awaitsStart, freeSeat, playedPlies } from "./room.js";

/** @param {import("./transport.js").LiveTransport} transport @returns {import("../game/opponent.js").Permissions} */
export function permissions(transport) {
  const { game } = transport;
  const defaults = defaultPermissions(game);

  function whyNotPlaying() {
    if (hasEnded(game.saved)) return game.whyStopped();
    if (transport.isClosed) {
      return say("The service no longer keeps this game. Its moves are saved here.");
    }
    return game.saved.watching ? sentences(say("You are watching."), howToBringSeat()) : null;
  }

  function whyNoMove() {
    if (game.saved.resigning) return say("Your resignation is still on its way.");
    return whyNotPlaying() ?? (awaitsStart(game.saved) ? say("The game has not started.") : null);
  }

  function whyAlone() {
    return freeSeat(game.saved) ? say("Your friend has not joined yet.") : null;
  }

  /** @param {import("../types.js").Offer["kind"]} kind */
  function whyNotAgain(kind) {
    if (!transport.wasDeclined(kind)) return null;
    return sentences(offerWords(kind).declined, say("You can ask again after a move."));
  }

  function whyNothingToTakeBack() {
    if (game.saved.terms?.takebacks === false) return say("This game allows no take-backs.");
    if (game.pending) return game.whyStopped();
    // The moves of a pasted game were not made in the room, and cannot be taken back there.
    if (game.pliesToTakeBack <= playedPlies(game.saved)) return null;
    return say("There is no move of yours to take back.");
  }

  function whyNoHelp() {
    return transport.isClosed ? null : whyNotYet(game);
  }

  return {
    turn: () => whyNoMove() ?? (defaults.turn() && (whyAlone() ?? defaults.turn())),
    hint: () =>
      game.status.over ? defaults.hint() : say("There are no hints in a game against a person."),
    takeBack: () => whyNoMove() ?? whyAlone() ?? whyNothingToTakeBack() ?? whyNotAgain("takeback"),
    draw: () => whyNoMove() ?? whyAlone() ?? (game.canClaimDraw ? null : whyNotAgain("draw")),
    resign: whyNotPlaying,
    playOn: whyNoHelp,
    study: whyNoHelp,
    rename: () => say("In a live game, each player gives a name when joining."),
  };
}
