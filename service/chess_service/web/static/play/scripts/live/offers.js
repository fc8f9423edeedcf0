/** Offers of a draw, a take-back or a rematch, in words. */

import { opposite } from "../position.js";
import { say } from "../say.js";
import { isSameGame } from "../storage/games.js";
import { whyOver } from "../words.js";
import { freeSeat } from "./room.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Colour, Message, Offer, Room, RoomAction } from "../types.js" */

/** @param {Offer} offer */
function wordsOf({ kind }) {
  return {
    draw: {
      asked: say("Your friend offers a draw"),
      sent: say("You offered a draw"),
      declined: say("Your friend declined the draw."),
    },
    takeback: {
      asked: say("Your friend asks for a take-back"),
      sent: say("You asked for a take-back"),
      declined: say("Your friend declined the take-back."),
    },
    rematch: {
      asked: say("Your friend offers a rematch"),
      sent: say("You offered a rematch"),
      declined: say("Your friend declined the rematch."),
    },
  }[kind];
}

/** @param {OpenGame} game @param {Offer} offer @param {(action: RoomAction) => unknown} act @returns {Message} */
export function offerMessage(game, offer, act) {
  const { asked, sent } = wordsOf(offer);
  const turn = game.isUsersTurn ? say("It is your move.") : undefined;
  const text = game.status.over ? whyOver(game.status) : turn;
  const run = () => act("decline");
  if (offer.by === game.saved.side) {
    return { title: sent, text, tone: "waiting", actions: [{ label: say("Withdraw"), run }] };
  }
  const accept = { label: say("Accept"), run: () => act(`offer_${offer.kind}`) };
  return { title: asked, text, tone: "warning", actions: [accept, { label: say("Decline"), run }] };
}

/** What happened that the board does not show. @param {Room} before @param {Room} now @param {Colour} user */
export function newsOf(before, now, user) {
  if (!before.players[opposite(user)] && !freeSeat(now)) return say("Your friend has joined.");
  if (now.plies.length < before.plies.length) return say("The move was taken back.");
  const isGone = !now.offer && !now.rematch && isSameGame(before.game, now.game);
  return isGone && before.offer?.by === user ? wordsOf(before.offer).declined : null;
}
