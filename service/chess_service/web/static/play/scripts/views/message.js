/** Chooses what to tell the user now. */

import { proseOf } from "../game/notes.js";
import { openNewGame } from "../new-game/dialog.js";
import { say, sentences } from "../say.js";
import { canReview, canStudy, openMode, studyAction } from "../session/modes.js";
import { playOnFrom } from "../session/navigation.js";
import { page } from "../session/page.js";
import { usersSide } from "../storage/games.js";
import { checkWarning, outcome, toMove, whyDrawn, whyOver } from "../words.js";

/** @import { Message } from "../types.js" */
/** @import { OpenGame } from "../game/open-game.js" */

/** In characters, which the card of a small phone has room for. */
const LONGEST_COMMENT = 90;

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
    return withModes(game, wording.ended?.(usual) ?? usual);
  }
  if (game.saved.provisional && !game.pending) return welcome();
  if (game.isAsPasted && canStudy(game)) return withModes(game, withClaim(game, pasted(game)));
  return withClaim(game, wording.playing());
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

/** Adds the buttons for the review and the study, as far as there is room. @param {OpenGame} game @param {Message} message @returns {Message} */
function withModes(game, message) {
  const { actions = [], link } = message;
  if (link) return message;
  const idle = actions[0]?.idle;
  const review = { label: say("Review the game"), run: () => openMode("review"), idle };
  const study = { ...studyButton(game), idle };
  const modes = [...(canReview(game) ? [review] : []), ...(canStudy(game) ? [study] : [])];
  return { ...message, actions: [...actions, ...modes].slice(0, Math.max(3, actions.length)) };
}

/** @param {OpenGame} game */
function studyButton(game) {
  return { ...studyAction(game), icon: undefined };
}

/** The start of the comment on the move on the board. The move list has all of it. @param {OpenGame} game */
function commentOn({ node }) {
  const letters = [...proseOf(node.notes.comment)];
  return letters.slice(0, LONGEST_COMMENT).join("") + (letters.length > LONGEST_COMMENT ? "…" : "");
}

/** @param {OpenGame} game @returns {Message} */
function lookingBack(game) {
  const playOn = { label: say("Play on from here"), run: () => playOnFrom(game) };
  const back = { label: say("Return"), run: () => game.view(Infinity) };
  const study = canStudy(game) ? [studyButton(game)] : [];
  return {
    title: game.isInVariation ? say("A variation") : say("An earlier position"),
    text: commentOn(game),
    actions: [back, { ...playOn, refusal: game.whyNot("playOn") }, ...study],
  };
}

/** The computer does not move in a pasted game until it is asked to. @param {OpenGame} game @returns {Message} */
function pasted(game) {
  const text = sentences(checkWarning(game.status), say("Playing on makes a copy."));
  if (game.isUsersTurn) return { title: game.wording.playing().title, text };
  const actions = [{ label: say("Play on"), run: () => game.playOnInCopy() }];
  return { title: toMove(game.status.turn), text, actions };
}

/** @param {OpenGame} game @returns {Message} */
function result({ status, saved, isAsPasted }) {
  const user = usersSide(saved);
  const stepBack = say("Step back to play on against the computer.");
  const playAgain = { label: say("Play again"), run: () => openNewGame(saved.kind, saved) };
  return {
    title: outcome(status, user),
    text: sentences(whyOver(status), saved.opponent && stepBack),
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
