/** The review as a mode of the board, and the buttons that open it. */

import { landingOf } from "../board/geometry.js";
import { say } from "../say.js";
import { whoseTurn } from "../words.js";
import { GLYPHS } from "./findings.js";
import { reviewMessage } from "./message.js";
import { Review } from "./review.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action, Message } from "../types.js" */

/** A game that is not over must be a pasted one, with no friend to cheat. @param {OpenGame} game */
export function canReview(game) {
  const { turn, isAsPasted } = game;
  return turn.plies.length > 0 && (turn.status.over || (isAsPasted && !game.whyNot("playOn")));
}

/** @param {OpenGame} game */
export function openReview(game) {
  const review = new ReviewMode(game);
  game.mode = review;
  game.view(Infinity);
  review.load();
}

/** Adds the button to a message that has room for it. @param {OpenGame} game @param {Message} message @returns {Message} */
export function withReviewButton(game, message) {
  const { actions = [], link } = message;
  if (!canReview(game) || link || actions.length > 2) return message;
  const idle = actions[0]?.idle;
  const review = { label: say("Review the game"), run: () => openReview(game), idle };
  return { ...message, actions: [...actions, review] };
}

class ReviewMode extends Review {
  get mover() {
    return this.practice;
  }

  message() {
    return reviewMessage(this);
  }

  board() {
    const still = { movable: null, moves: [] };
    if (this.practice) return { ...still, ...this.practice.board };
    const verdict = this.findings?.plies[this.index]?.verdict ?? "";
    if (!GLYPHS[verdict]) return still;
    return { ...still, marks: { [verdict]: [landingOf(this.game.turn.plies[this.index].move)] } };
  }

  /** @returns {Action[]} */
  tools() {
    return [
      { icon: "close", label: say("Close the review"), run: () => this.leave() },
      { icon: "graph", label: say("Summary"), run: () => this.showSummary() },
      { icon: "save", label: say("Annotated PGN"), run: () => this.download() },
    ];
  }

  /** In the title alone, since the user is reading the rest. */
  refusePiece() {
    const turn = this.practice?.board.movable;
    const title = turn ? whoseTurn(turn) : (this.game.whyNoMove() ?? say("Close the review"));
    this.game.showBriefly({ ...this.message(), title, tone: "warning" });
  }
}
