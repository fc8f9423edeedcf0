/** The buttons that open a review, and those that work on it as a whole. */

import { say } from "../say.js";
import { Review } from "./review.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action, Message } from "../types.js" */

/** A game that is not over must be a pasted one, with no friend to cheat. @param {OpenGame} game */
export function canReview({ turn, isAsPasted, opponent }) {
  return turn.plies.length > 0 && (turn.status.over || (isAsPasted && !opponent.whyNoBranch()));
}

/** @param {OpenGame} game */
export function openReview(game) {
  game.review = new Review(game);
  game.view(Infinity);
  game.review.load();
}

/** @param {OpenGame} game */
export function closeReview(game) {
  game.review?.close();
  game.show({ notice: null });
}

/** Adds the button to a message that has room for it. @param {OpenGame} game @param {Message} message @returns {Message} */
export function offeringReview(game, message) {
  const { actions = [], link } = message;
  if (!canReview(game) || link || actions.length > 2) return message;
  const review = { label: say("Review the game"), run: () => openReview(game) };
  return { ...message, actions: [...actions, review] };
}

/** @param {OpenGame} game @returns {Action} */
export function reviewAction(game) {
  return { icon: "graph", label: say("Review"), run: () => openReview(game) };
}

/** In place of the buttons for playing. @param {Review} review @returns {Action[]} */
export function reviewTools(review) {
  return [
    { icon: "close", label: say("Close the review"), run: () => closeReview(review.game) },
    { icon: "graph", label: say("Summary"), run: () => review.showSummary() },
    { icon: "save", label: say("Annotated PGN"), run: () => review.download() },
  ];
}
