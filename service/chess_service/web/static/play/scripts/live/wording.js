/** What the page says in a room. */

import { linkToShare } from "../opponents/sharing.js";
import { opposite } from "../position.js";
import { say, sentences } from "../say.js";
import { checkWarning, lastMove, toMove } from "../words.js";
import { openRematch } from "./open-room.js";
import { freeSeat } from "./room.js";
import { describeSeat, openInvitation } from "./seat.js";

/** @import { Message } from "../types.js" */
/** @import { LiveTransport } from "./transport.js" */

/** @param {LiveTransport} transport @returns {import("../game/opponent.js").Wording} */
export function wording(transport) {
  return {
    playing: () => playing(transport),
    ended: (result) => ended(transport, result),
    tabTitle: () => tabTitle(transport),
    clock: (colour) => (transport.game.saved.clock ? transport.clocks.faces[colour] : null),
  };
}

/** @param {LiveTransport} transport @returns {Message} */
function playing({ game, room, news, isClosed, offerMessage }) {
  const { saved, status, pending, premove, isUsersTurn } = game;
  if (isClosed) return { title: say("This game cannot go on"), text: game.whyNot("turn") ?? "" };
  if (saved.watching) return watching(game);
  if (freeSeat(saved)) {
    return {
      title: say("Send this link to your friend"),
      text: say("They open it, and you play live."),
      tone: "good",
      ...linkToShare(game, new URL(`?room=${saved.id}`, location.href).href),
    };
  }
  if (offerMessage && !pending) return offerMessage;
  const isBeforeStart = saved.clock && room && !saved.clock.running;
  const start = isBeforeStart && say("The clocks start once you have both moved.");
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

/** @param {import("../game/open-game.js").OpenGame} game @returns {Message} */
function watching(game) {
  const { saved, status } = game;
  if (saved.seat) return { title: say("Joining the game…"), tone: "waiting" };
  if (!freeSeat(saved)) {
    const text = sentences(say("You are watching."), lastMove(status));
    return { title: toMove(status.turn), text, king: status.turn };
  }
  const actions = [{ label: say("Join the game"), run: () => openInvitation(game) }];
  return { title: say("You are invited to play"), text: describeSeat(saved), actions };
}

/** @param {LiveTransport} transport @param {Message} result @returns {Message} */
function ended({ game, news, isClosed, offerMessage, act }, result) {
  const { saved } = game;
  // The first of the usual buttons starts another game, as a rematch does.
  const others = result.actions?.slice(1) ?? [];
  if (saved.rematch && !isClosed) {
    const goTo = { label: say("Go to the rematch"), run: () => openRematch(game) };
    return { ...result, actions: [goTo, ...others] };
  }
  if (saved.watching) return { ...result, actions: others };
  if (isClosed || freeSeat(saved)) return result;
  const rematch = { label: say("Rematch"), run: () => act("offer_rematch") };
  return offerMessage ?? { ...result, text: news ?? result.text, actions: [rematch, ...others] };
}

/** @param {LiveTransport} transport */
function tabTitle({ game, offer, offerMessage }) {
  const { saved, status, pending, isUsersTurn } = game;
  if (offerMessage && offer?.by !== saved.side) return offerMessage.title;
  return isUsersTurn && !pending && !status.over && !freeSeat(saved) ? say("Your move") : null;
}
