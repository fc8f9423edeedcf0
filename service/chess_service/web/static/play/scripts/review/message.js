/** What a review tells the user now. Every sentence about the position is the service's. */

import { betterMove, VERDICTS } from "../game/coach.js";
import { failureOf } from "../game/shown-game.js";
import { arrowOf, moverOf } from "../position.js";
import { say, sayCounted, sentences } from "../say.js";
import { leaveMode, openMode, studyAction } from "../session/modes.js";
import { usersSide } from "../storage/games.js";
import { notation, numbered } from "../words.js";
import { hasPuzzles } from "./training.js";

/** @import { Action, Finding, Message, Ply } from "../types.js" */
/** @import { Practice } from "./practice.js" */
/** @import { Review } from "./review.js" */

/** @param {Review} review @returns {Message} */
export function reviewMessage(review) {
  const { findings, refusal, practice, index } = review;
  const cancel = { label: say("Cancel"), run: leaveMode };
  if (refusal) {
    const failure = failureOf(refusal.problem, refusal.retry);
    return { ...failure, actions: [cancel, ...(failure.actions ?? [])] };
  }
  if (!findings || review.progress !== null) {
    return { title: say("Reviewing the game…"), tone: "waiting", actions: [cancel] };
  }
  if (practice) return practising(review, practice);
  if (review.isAtSummary) return summary(review);
  if (review.game.isInVariation) {
    return { title: say("A variation"), actions: [studyAction(review.game)] };
  }
  if (index < 0) return { title: say("Start of the game"), actions: steps(review) };
  return aboutMove(review, findings.plies[index]);
}

/** @param {Review} review @returns {Message} */
function summary(review) {
  const { game, mistakes, worst } = review;
  const title = say("The review is ready");
  if (worst === undefined) {
    const actions = [{ label: say("Go through the moves"), run: () => game.view(1) }];
    return { title, text: say("There is no mistake to look at."), actions };
  }
  const count = mistakes.length;
  return {
    title,
    text: sayCounted("{count} move is worth a look.", "{count} moves are worth a look.", count),
    actions: [
      ...(hasPuzzles(game.saved) ? [{ label: say("Puzzles"), run: () => openMode("train") }] : []),
      { label: say("Practise"), run: () => review.practise(mistakes[0]) },
      { label: say("Worst move"), run: () => game.view(worst + 1) },
      { label: say("First mistake"), run: () => game.view(mistakes[0] + 1) },
    ],
  };
}

/** @param {Review} review @param {Finding} finding @returns {Message} */
function aboutMove(review, { verdict, best, notes = [], namesBest, threat }) {
  const { game, index } = review;
  const ply = game.turn.plies[index];
  const { tone, title } = VERDICTS[verdict];
  const heading = { title: title({ move: numbered(ply) }), tone };
  if (!best) return { ...heading, actions: steps(review) };
  const better = !namesBest && betterMove(best);
  const [previous, next] = steps(review);
  return {
    ...heading,
    text: sentences(notes.length && addressed(review, ply, sentences(...notes)), better),
    arrows: [...(threat ? [{ ...threat, kind: "threat" }] : []), arrowOf(best, "better")],
    actions: [previous, { label: say("Try again"), run: () => review.practise(index) }, next],
  };
}

/** Notes say "you" to whoever moved. @param {Review} review @param {Ply} ply @param {string} notes */
function addressed({ game }, ply, notes) {
  const user = usersSide(game.saved);
  if (!user || user === moverOf(ply)) return notes;
  return say("To your opponent: “{notes}”", { notes });
}

/** @param {Review} review @returns {Action[]} */
function steps(review) {
  const { game, mistakes, index } = review;
  const previous = mistakes.findLast((each) => each < index);
  return [
    {
      label: say("Previous mistake"),
      idle: previous === undefined,
      run: () => previous !== undefined && game.view(previous + 1),
    },
    nextStep(review, (next) => game.view(next + 1)),
  ];
}

/** After the last mistake comes the summary. @param {Review} review @param {(index: number) => void} go @returns {Action} */
function nextStep(review, go) {
  const next = review.mistakes.find((each) => each > review.index);
  if (next === undefined) return { label: say("Done"), run: () => review.showSummary() };
  return { label: say("Next mistake"), run: () => go(next) };
}

/** The notes stay unsaid, since most name the better move. @param {Review} review @param {Practice} practice @returns {Message} */
function practising(review, { index, solver, isBest, best }) {
  const { isSolved, isBusy, miss, moves } = solver;
  const ply = review.game.turn.plies[index];
  const answer = () => review.game.view(index + 1);
  const actions = [
    { label: isSolved ? say("Back to the game") : say("Show the answer"), run: answer },
    nextStep(review, (next) => review.practise(next)),
  ];
  if (isSolved) {
    const parts = { move: notation(moves[0]), best: notation(best ?? moves[0]) };
    const title = isBest
      ? say("{move} is the best move", parts)
      : say("{move} is a good move", parts);
    const text = isBest ? say("You found it.") : say("The coach's choice is {best}.", parts);
    return { title, text, tone: "good", actions };
  }
  const arrows = isBusy ? [] : [arrowOf(ply.move, "played")];
  if (miss) return { ...miss, tone: "warning", arrows, actions };
  if (isBusy) return { title: say("Thinking…"), tone: "waiting", actions };
  const king = moverOf(ply);
  const title =
    king === "white" ? say("Find a better move for White") : say("Find a better move for Black");
  const text = say("{move} was played in the game.", { move: numbered(ply) });
  return { title, text, king, arrows, actions };
}
