/** Chooses what to tell the user now. */

import { openSetup } from "../dialogs/setup.js";
import { page } from "../page.js";
import { offeringReview } from "../review/actions.js";
import { reviewMessage } from "../review/message.js";
import { say } from "../say.js";
import { outcome, whyOver } from "../words.js";
import { branch } from "./session.js";

/** @import { Message } from "../types.js" */
/** @import { OpenGame } from "./open-game.js" */

/** A notice never hides a question, nor the buttons that lead on. @returns {Message} */
export function currentMessage() {
  const { game } = page;
  if (!game) return page.failure ?? { title: say("Setting up the board…"), tone: "waiting" };
  const { question, notice } = game;
  if (question && !notice) return question;
  if (question && notice) return { ...notice, ...question, text: notice.text ?? notice.title };
  const usual = game.failure ?? usualMessage(game);
  return notice ? { actions: usual.actions, link: usual.link, ...notice } : usual;
}

/** @param {OpenGame} game @returns {Message} */
function usualMessage(game) {
  if (game.review) return reviewMessage(game.review);
  if (game.viewing !== null) return lookingBack(game);
  if (game.status.over) return offeringReview(game, game.opponent.messageAtEnd(result(game)));
  if (game.saved.provisional && !game.pending) return welcome();
  return offeringReview(game, game.opponent.message());
}

/** @param {OpenGame} game @returns {Message} */
function lookingBack(game) {
  const playOn = { label: say("Play on from here"), run: () => branch(game) };
  const back = { label: say("Return"), run: () => game.view(Infinity) };
  return {
    title: say("An earlier position"),
    actions: [back, { ...playOn, refusal: game.opponent.whyNoBranch() }],
  };
}

/** @param {OpenGame} game @returns {Message} */
function result({ status, saved, Kind, isAsPasted }) {
  const user = Kind.usersSide(saved);
  const playAgain = { label: say("Play again"), run: () => openSetup(saved.kind) };
  return {
    title: outcome(status, user),
    text: whyOver(status),
    tone: user && user === status.winner ? "good" : undefined,
    king: status.winner ?? undefined,
    actions: isAsPasted ? [] : [playAgain],
  };
}

/** @returns {Message} */
function welcome() {
  return {
    title: say("Your move"),
    text: say("Tap or drag a piece."),
    king: "white",
    actions: [
      { label: say("Choose a level"), run: () => openSetup("computer") },
      { label: say("Play a friend"), run: () => openSetup("link") },
    ],
  };
}
