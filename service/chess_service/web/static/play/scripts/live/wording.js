/** What the page says in a room. */

import { openNewGame } from "../new-game/dialog.js";
import { linkToShare } from "../opponents/sharing.js";
import { opposite } from "../position.js";
import { language, say, sentences } from "../say.js";
import { checkWarning, lastMove, pieceName, toMove } from "../words.js";
import { offerMessage, offerWords } from "./offers.js";
import { openRematch } from "./open-room.js";
import { howToBringSeat, otherDeviceAction } from "./other-device.js";
import { awaitsStart, freeSeat } from "./room.js";
import { describeSeat, openInvitation } from "./seat.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Message, Move } from "../types.js" */
/** @import { LiveTransport } from "./transport.js" */

/** @param {LiveTransport} transport @returns {import("../game/opponent.js").Wording} */
export function wording(transport) {
  const { game } = transport;
  const pliesAtFirst = game.turn.plies.length;
  return {
    playing: () => whileSending(transport, playing(transport, pliesAtFirst)),
    ended: (result) => whileSending(transport, ended(transport, result)),
    question: () => question(transport),
    menuActions: () => (transport.isSeated ? [otherDeviceAction(game)] : []),
    tabTitle: () => question(transport)?.title ?? (isToMove(game) ? say("Your move") : null),
    clock: (colour) => (game.saved.clock ? transport.clocks.faces[colour] : null),
  };
}

/** As a question, the friend's offer also reaches a user who is looking back. @param {LiveTransport} transport */
function question({ game, offer, actions }) {
  if (!offer || offer.by === game.saved.side || game.pending || actions.unsent) return null;
  return offerMessage(game, offer, actions);
}

/** @param {OpenGame} game */
function isToMove({ isUsersTurn, pending, saved }) {
  return isUsersTurn && !pending && !freeSeat(saved);
}

/** Nothing counts until the service has it. @param {LiveTransport} transport @param {Message} message @returns {Message} */
function whileSending({ game, isClosed, offer, actions: { unsent } }, message) {
  if (isClosed || !(unsent || game.pending)) return message;
  if (unsent === "resign" || unsent === "abort") {
    const title =
      unsent === "abort" ? say("Calling the game off…") : say("Sending your resignation…");
    return { title, text: say("The game goes on until the service has it."), tone: "waiting" };
  }
  if (game.pending) return { ...message, title: say("Sending your move…") };
  const isAnswer = offer && offer.by !== game.saved.side;
  const title = isAnswer ? say("Sending your answer…") : say("Sending your request…");
  return { ...message, title, tone: "waiting" };
}

/** @param {LiveTransport} transport @param {number} pliesAtFirst @returns {Message} */
function playing(transport, pliesAtFirst) {
  const { game, room, news, isClosed, offer, actions } = transport;
  const { saved, status, pending, premove } = game;
  if (saved.state === "aborted") return ended(transport, calledOff(saved));
  if (isClosed) return { title: say("This game cannot go on"), text: game.whyNot("turn") ?? "" };
  if (awaitsStart(saved)) return beforeStart(transport);
  if (saved.watching) return watching(game, game.turn.plies.length === pliesAtFirst);
  if (freeSeat(saved)) {
    return {
      title: say("Send this link to your friend"),
      text: say("They open it, and you play live."),
      tone: "good",
      ...linkToShare(game, new URL(`?room=${saved.id}`, location.href).href),
    };
  }
  if (offer && !pending) return offerMessage(game, offer, actions);
  const isUntimedYet = room?.clock && !room.clock.running;
  const start = isUntimedYet && say("The clocks start once you have both moved.");
  if (status.turn === saved.side && !pending) {
    const text = sentences(news ?? lastMove(status), checkWarning(status) || start);
    return { title: say("Your move"), text, king: saved.side };
  }
  const text = premove
    ? describePremove(premove, saved.side)
    : sentences(!pending && news, start) || say("A move that you make now is played after theirs.");
  return {
    title: say("Your opponent's move"),
    text,
    king: pending ? saved.side : opposite(saved.side),
  };
}

/** @param {Move} premove @param {import("../types.js").Colour} side */
function describePremove({ from, to, promotion }, side) {
  const piece = promotion && pieceName(side[0] + promotion);
  return sentences(
    say("Your premove is {from} to {to}. Tap the board to cancel it.", { from, to }),
    piece && say("Promotion: {piece}.", { piece }),
  );
}

/** @param {import("../types.js").SavedGame} saved @returns {Message} */
function calledOff(saved) {
  const actions = [{ label: say("Play again"), run: () => openNewGame("room", saved) }];
  return { title: say("The game was called off"), text: say("It has no result."), actions };
}

/** @param {LiveTransport} transport @returns {Message} */
function beforeStart({ game: { saved }, room, clocks }) {
  const start = new Date(saved.terms?.starts_at ?? 0);
  const isToday = start.toDateString() === new Date().toDateString();
  const dateStyle = isToday ? undefined : "short";
  const time = start.toLocaleString(language(), { dateStyle, timeStyle: "short" });
  return {
    title: say("The game starts at {time}", { time }),
    text: saved.watching
      ? sentences(say("You are watching."), howToBringSeat())
      : describeSeat(saved),
    timer: room ? clocks.faces.start : undefined,
  };
}

/** @param {OpenGame} game @param {boolean} isNewcomer Who may be a player on another device. @returns {Message} */
function watching(game, isNewcomer) {
  const { saved, status } = game;
  if (saved.seat) return { title: say("Joining the game…"), tone: "waiting" };
  if (!freeSeat(saved)) {
    const text = sentences(
      say("You are watching."),
      isNewcomer ? howToBringSeat() : lastMove(status),
    );
    return { title: toMove(status.turn), text, king: status.turn };
  }
  const actions = [{ label: say("Join the game"), run: () => openInvitation(game) }];
  return { title: say("You are invited to play"), text: describeSeat(saved), actions };
}

/** @param {LiveTransport} transport @param {Message} result @returns {Message} */
function ended(transport, result) {
  const { game, isClosed, offer, actions } = transport;
  const { saved } = game;
  if (offer) return offerMessage(game, offer, actions);
  const idle = actions.isSettling;
  // The first of the usual buttons starts another game, as a rematch does.
  const usual = result.actions?.map((action) => ({ ...action, idle })) ?? [];
  const others = usual.slice(1);
  if (saved.rematch && !isClosed) {
    const goTo = { label: say("Go to the rematch"), run: () => openRematch(game) };
    return { ...result, actions: [goTo, ...others] };
  }
  if (saved.watching) return { ...result, actions: others };
  if (isClosed || freeSeat(saved)) return { ...result, actions: usual };
  if (transport.wasDeclined("rematch")) {
    return { ...result, text: offerWords("rematch").declined, actions: usual };
  }
  const rematch = { label: say("Rematch"), run: () => actions.send("offer_rematch"), idle };
  return { ...result, actions: [rematch, ...others] };
}
