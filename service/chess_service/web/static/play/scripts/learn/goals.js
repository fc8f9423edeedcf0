/** What a task can ask for. Each judges a legal move by what the service says of it. */

import { arrowOf, placementOf } from "../position.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { notQuite } from "../solving/solver.js";
import { whyOver } from "../words.js";

/** @import { Attempt, Judgement } from "../solving/solver.js" */
/** @import { Move } from "../types.js" */
/** @import { Goal } from "./task.js" */

const SOLVED = { isSolved: true };

/** @param {string} text @returns {Judgement} */
function miss(text) {
  return { miss: notQuite(text) };
}

/** A miss that the board shows. @param {string} text @param {Move | null} [answer] Black's. @returns {Judgement} */
function refuted(text, answer) {
  const arrows = answer ? [arrowOf(answer, "threat")] : [];
  return { miss: { ...notQuite(text), arrows, lingers: true } };
}

/** To visit these squares, in any order. @param {string} piece @param {string} squares @returns {Goal} */
export function stars(piece, squares) {
  const all = squares.split(" ");
  return {
    stars: all,
    judge({ move, moves }) {
      if (move.piece !== piece) return miss(say("In this task the pawns stay where they are."));
      return { passes: true, isSolved: all.every((star) => moves.some(({ to }) => to === star)) };
    },
  };
}

/** To take every black piece. @returns {Goal} */
export function takeAll() {
  return {
    judge({ move, after }) {
      // A pawn cannot go back for what it has passed.
      if (move.piece === "p" && !move.captured) return miss(say("That move takes nothing."));
      const pieces = [...placementOf(after.status.fen).values()];
      return { passes: true, isSolved: pieces.every(([colour]) => colour === "w") };
    },
  };
}

/** One move that passes a test. @param {(move: Move) => unknown} isRight @param {string} otherwise @returns {Goal} */
export function moveThat(isRight, otherwise) {
  return { judge: ({ move }) => (isRight(move) ? SOLVED : miss(otherwise)) };
}

/** For a position in which the rules allow only what is asked. @returns {Goal} */
export function anyMove() {
  return { judge: () => SOLVED };
}

/** One move after which Black can take nothing. @param {Goal} goal @returns {Goal} */
export function safely(goal) {
  return {
    judge(attempt, signal) {
      const capture = attempt.after.legal_moves.find((answer) => answer.captured);
      if (!capture) return goal.judge(attempt, signal);
      return refuted(
        say("Black could then take your piece on {square}.", { square: capture.to }),
        capture,
      );
    },
  };
}

/** @returns {Goal} */
export function check() {
  return {
    judge: ({ after }) =>
      after.status.check_square ? SOLVED : miss(say("That move does not attack the king.")),
  };
}

/** One move that ends the game in this way. @param {string} termination @returns {Goal} */
export function ending(termination) {
  return {
    judge({ after: { status, legal_moves: answers } }) {
      if (status.termination === termination) return SOLVED;
      if (status.over) return refuted(whyOver(status));
      const answer = answers.find((each) => each.captured) ?? answers[0];
      const parts = { from: answer.from, to: answer.to };
      if (termination !== "checkmate") {
        return refuted(
          say("The game would go on: Black can move from {from} to {to}.", parts),
          answer,
        );
      }
      if (!status.check_square) return miss(say("That move does not attack the king."));
      return refuted(
        say("That is check, but Black gets out of it by moving from {from} to {to}.", parts),
        answer,
      );
    },
  };
}

/** These moves of both sides. @param {string} line In UCI. @returns {Goal} */
export function follow(line) {
  const plies = line.split(" ");
  return {
    judge({ move, moves }) {
      const [wanted, reply] = plies.slice(2 * (moves.length - 1));
      if (move.uci !== wanted) return miss(say("Follow the arrow."));
      return { reply, isSolved: 2 * moves.length >= plies.length };
    },
  };
}

/** Where the coach finds fault with a wrong move, it gives the reason. @param {Goal} goal @returns {Goal} */
export function coached(goal) {
  return {
    /** @param {Attempt} attempt */
    async judge(attempt, signal) {
      const judgement = await goal.judge(attempt, signal);
      if (!judgement.miss) return judgement;
      const members = { ...attempt.before.game, move: attempt.move.uci };
      const { verdict, notes, reply } = await call("ai/review", members, signal);
      if (!notes.length || ["best", "good"].includes(verdict)) return judgement;
      return refuted(notes[0].message, reply?.captured && reply);
    },
  };
}
