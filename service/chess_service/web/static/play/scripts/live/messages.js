/** What the page says in a room. */

import { opposite } from "../game/position.js";
import { sharing } from "../opponents/sharing.js";
import { say, sentences } from "../say.js";
import { isSameGame } from "../storage/games.js";
import { checkWarning, lastMove, toMove, whyOver } from "../words.js";
import { enterRematch } from "./arrival.js";
import { freeSeat } from "./entry.js";
import { invite, terms } from "./seat.js";

/** @import { FriendInRoom } from "../opponents/room.js" */
/** @import { Colour, Message } from "../types.js" */
/** @import { OfferKind, Room } from "./entry.js" */

/** @param {OfferKind} kind */
function wordsOf(kind) {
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

/** @param {FriendInRoom} friend @returns {Message} */
export function whilePlaying(friend) {
  const { game, premove, news } = friend;
  const { saved, status, pending, isUsersTurn } = game;
  if (friend.isClosed) return { title: say("This game cannot go on"), text: friend.whyWait() };
  if (saved.watching) return whileWatching(friend);
  if (freeSeat(saved)) {
    return {
      title: say("Send this link to your friend"),
      text: say("They open it, and you play live."),
      tone: "good",
      ...sharing(game, new URL(`?room=${saved.id}`, location.href).href),
    };
  }
  const offer = !pending && aboutOffer(friend);
  if (offer) return offer;
  const start =
    saved.clock &&
    friend.room &&
    !saved.clock.running &&
    say("The clocks start once you have both moved.");
  if (isUsersTurn && !pending) {
    const text = sentences(news ?? lastMove(status), checkWarning(status) || start);
    return { title: say("Your move"), text, king: saved.side };
  }
  const text = premove
    ? say("Your premove is {from} to {to}. Tap the board to cancel it.", {
        from: premove.from,
        to: premove.to,
      })
    : sentences(news, start) || say("A move that you make now is played after theirs.");
  return { title: say("Your friend's move"), text, king: opposite(saved.side) };
}

/** @param {FriendInRoom} friend @returns {Message} */
function whileWatching({ game }) {
  const { saved, status } = game;
  if (saved.seat) return { title: say("Joining the game…"), tone: "waiting" };
  if (!freeSeat(saved)) {
    const text = sentences(say("You are watching."), lastMove(status));
    return { title: toMove(status.turn), text, king: status.turn };
  }
  const actions = [{ label: say("Join the game"), run: () => invite(game) }];
  return { title: say("You are invited to play"), text: terms(saved), actions };
}

/** The offer that stands, if any does. @param {FriendInRoom} friend @returns {Message | null} */
export function aboutOffer(friend) {
  const { offer, game } = friend;
  if (!offer) return null;
  const { asked, sent } = wordsOf(offer.kind);
  const turn = game.isUsersTurn ? say("It is your move.") : undefined;
  const text = game.status.over ? whyOver(game.status) : turn;
  const decline = () => friend.act("decline");
  if (offer.by === game.saved.side) {
    return {
      title: sent,
      text,
      tone: "waiting",
      actions: [{ label: say("Withdraw"), run: decline }],
    };
  }
  const accept = { label: say("Accept"), run: () => friend.act(`offer_${offer.kind}`) };
  return {
    title: asked,
    text,
    tone: "doubtful",
    actions: [accept, { label: say("Decline"), run: decline }],
  };
}

/** @param {FriendInRoom} friend @param {Message} result @returns {Message} */
export function afterTheEnd(friend, result) {
  const { game, news } = friend;
  const { saved } = game;
  // The first of the usual buttons starts another game, as a rematch does.
  const others = result.actions?.slice(1) ?? [];
  if (saved.rematch && !friend.isClosed) {
    const onward = { label: say("Go to the rematch"), run: () => enterRematch(game) };
    return { ...result, actions: [onward, ...others] };
  }
  if (saved.watching) return { ...result, actions: others };
  if (friend.isClosed || freeSeat(saved)) return result;
  const offer = aboutOffer(friend);
  if (offer) return offer;
  const rematch = { label: say("Rematch"), run: () => friend.act("offer_rematch") };
  return { ...result, text: news ?? result.text, actions: [rematch, ...others] };
}

/** What happened that the board does not show. @param {Room} before @param {Room} now @param {Colour} user */
export function newsOf(before, now, user) {
  if (!before.players[opposite(user)] && !freeSeat(now)) return say("Your friend has joined.");
  if (now.plies.length < before.plies.length) return say("The move was taken back.");
  const isGone = !now.offer && !now.rematch && isSameGame(before.game, now.game);
  return isGone && before.offer?.by === user ? wordsOf(before.offer.kind).declined : null;
}
