/** The review as a mode of the board. */

import { landingOf } from "../board/geometry.js";
import { say } from "../say.js";
import { leaveMode, studyAction } from "../session/modes.js";
import { whoseTurn } from "../words.js";
import { GLYPHS } from "./findings.js";
import { reviewMessage } from "./message.js";
import { Review } from "./review.js";
import { drawReview, removeReview } from "./view.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action } from "../types.js" */

/** @param {OpenGame} game @param {number[] | null} [place] */
export function open(game, place) {
  return new ReviewMode(game, place);
}

class ReviewMode extends Review {
  get mover() {
    return this.practice?.solver ?? null;
  }

  message() {
    return reviewMessage(this);
  }

  draw() {
    drawReview(this);
  }

  close() {
    super.close();
    removeReview();
  }

  board() {
    if (this.practice) return this.practice.solver.board;
    const verdict = this.findings?.plies[this.index]?.verdict ?? "";
    if (!GLYPHS[verdict]) return {};
    return { marks: { [verdict]: [landingOf(this.game.turn.plies[this.index].move)] } };
  }

  /** @returns {Action[]} */
  tools() {
    return [
      { icon: "close", label: say("Close the review"), run: leaveMode },
      { icon: "graph", label: say("Summary"), run: () => this.showSummary() },
      studyAction(this.game),
      { icon: "save", label: say("Annotated PGN"), run: () => this.download() },
    ];
  }

  /** In the title alone, since the user is reading the rest. */
  refusePiece() {
    if (this.mover?.isBusy) return;
    const turn = this.mover?.board.movable && this.game.node.turn?.status.turn;
    const title = turn ? whoseTurn(turn) : (this.game.whyNoMove() ?? say("Close the review"));
    this.game.showBriefly({ ...this.message(), title, tone: "warning" });
  }
}
