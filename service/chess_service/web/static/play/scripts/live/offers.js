/** Offers of a draw, a take-back or a rematch, in words. */

import { moverOf, numberOf, opposite } from "../position.js";
import { say, sentences } from "../say.js";
import { hasEnded } from "../storage/games.js";
import { checkWarning, notation, whyOver } from "../words.js";
import { freeSeat } from "./room.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Colour, Message, Offer, Room } from "../types.js" */

/** @param {Offer["kind"]} kind */
export function offerWords(kind) {
  return {
    draw: {
      asked: say("Your opponent offers a draw"),
      sent: say("You offered a draw"),
      declined: say("Your opponent declined the draw."),
    },
    takeback: {
      asked: say("Your opponent asks for a take-back"),
      sent: say("You asked for a take-back"),
      declined: say("Your opponent declined the take-back."),
    },
    rematch: {
      asked: say("Your opponent offers a rematch"),
      sent: say("You offered a rematch"),
      declined: say("Your opponent declined the rematch."),
    },
  }[kind];
}

/** @param {OpenGame} game @param {Offer} offer @param {import("./actions.js").RoomActions} actions @returns {Message} */
export function offerMessage(game, offer, actions) {
  const { asked, sent } = offerWords(offer.kind);
  const text = sentences(offer.kind === "takeback" && movesAtStake(game, offer), situation(game));
  const decline = { run: () => actions.send("decline"), idle: actions.isSettling };
  if (offer.by === game.saved.side) {
    const withdraw = { ...decline, label: say("Withdraw") };
    return { title: sent, text, tone: "waiting", actions: [withdraw] };
  }
  const answers = [
    { ...decline, label: say("Accept"), run: () => actions.send(`offer_${offer.kind}`) },
    { ...decline, label: say("Decline") },
  ];
  return { title: asked, text, tone: "warning", actions: answers };
}

/** What the offer's message stands in front of. @param {OpenGame} game */
function situation({ saved, status, isUsersTurn }) {
  if (hasEnded(saved)) return status.over && whyOver(status);
  return isUsersTurn && sentences(say("It is your move."), checkWarning(status));
}

/** The asker's last move, and any answer to it. @param {OpenGame} game @param {Offer} offer */
function movesAtStake({ turn }, { by }) {
  const numbered = turn.plies.slice(turn.status.turn === by ? -2 : -1).map((ply, index) => {
    const dots = moverOf(ply) === "white" ? "." : !index && "…";
    return (dots ? `${numberOf(ply)}${dots}\u00a0` : "") + notation(ply.move);
  });
  return say("It would undo {moves}.", { moves: numbered.join(" ") });
}

/** What happened that the board does not show. @param {Room} before @param {Room} now @param {Colour} user */
export function newsOf(before, now, user) {
  if (!before.players[opposite(user)] && !freeSeat(now)) return say("Your friend has joined.");
  if (now.plies.length < before.plies.length) return say("The move was taken back.");
  // An offer that was withdrawn is not among these.
  const declined = now.declined.slice(before.declined.length).at(-1);
  return declined?.by === user ? offerWords(declined.kind).declined : null;
}
