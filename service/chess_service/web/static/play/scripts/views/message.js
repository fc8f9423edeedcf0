/** Chooses what to tell the user now. */

import { openNewGame } from "../new-game/dialog.js";
import { say, sentences } from "../say.js";
import { canReview, openMode } from "../session/modes.js";
import { playOnFrom } from "../session/navigation.js";
import { page } from "../session/page.js";
import { usersSide } from "../storage/games.js";
import { outcome, whyDrawn, whyOver } from "../words.js";

/** @import { Message } from "../types.js" */
/** @import { OpenGame } from "../game/open-game.js" */

/** The page's own comes before the opponent's. */
export function currentQuestion() {
  return page.game?.question ?? page.game?.wording.question?.();
}

/** A notice never hides a question, nor the buttons that lead on. @returns {Message} */
export function currentMessage() {
  const { game } = page;
  if (!game) return page.failure ?? { title: say("Setting up the board…"), tone: "waiting" };
  const { notice } = game;
  const question = currentQuestion();
  if (question && !notice) return question;
  if (question && notice) {
    return { ...notice, ...question, text: sentences(question.text, notice.text || notice.title) };
  }
  const usual = game.failure ?? usualMessage(game);
  return notice
    ? { actions: usual.actions, link: usual.link, timer: usual.timer, ...notice }
    : usual;
}

/** @param {OpenGame} game @returns {Message} */
function usualMessage(game) {
  const { mode, wording } = game;
  if (mode) return mode.message();
  if (game.isLookingBack) return lookingBack(game);
  if (game.status.over) {
    const usual = result(game);
    return withReviewButton(game, wording.ended?.(usual) ?? usual);
  }
  if (game.saved.provisional && !game.pending) return welcome();
  return withReviewButton(game, withClaim(game, wording.playing()));
}

/** Where a draw has to be claimed, as in a pasted game, says that it can be. @param {OpenGame} game @param {Message} message @returns {Message} */
function withClaim(game, message) {
  const claim = game.status.claims.find(({ move }) => move === null);
  if (!claim || game.pending) return message;
  const { text, actions = [], link } = message;
  const hasRoom = !link && !actions.length && !game.whyNot("draw");
  const end = { label: say("Claim the draw"), run: () => game.transport.end("claim_draw") };
  return {
    ...message,
    text: sentences(text, whyDrawn(claim.reason)),
    actions: hasRoom ? [end] : actions,
  };
}

/** Adds the button to a message that has room for it. @param {OpenGame} game @param {Message} message @returns {Message} */
function withReviewButton(game, message) {
  const { actions = [], link } = message;
  if (!canReview(game) || link || actions.length > 2) return message;
  const idle = actions[0]?.idle;
  const review = { label: say("Review the game"), run: () => openMode("review"), idle };
  return { ...message, actions: [...actions, review] };
}

/** @param {OpenGame} game @returns {Message} */
function lookingBack(game) {
  const playOn = { label: say("Play on from here"), run: () => playOnFrom(game) };
  const back = { label: say("Return"), run: () => game.view(Infinity) };
  return {
    title: say("An earlier position"),
    actions: [back, { ...playOn, refusal: game.whyNot("playOn") }],
  };
}

/** @param {OpenGame} game @returns {Message} */
function result({ status, saved, isAsPasted }) {
  const user = usersSide(saved);
  const playAgain = { label: say("Play again"), run: () => openNewGame(saved.kind, saved) };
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
      { label: say("Choose a level"), run: () => openNewGame("computer") },
      { label: say("Play a friend"), run: () => openNewGame("link") },
      { label: say("Learn to play"), run: () => openMode("learn") },
    ],
  };
}
