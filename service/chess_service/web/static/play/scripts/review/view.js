/** Draws a review: the progress, the graph, the summary, and the marks on the moves. */

import { landingOf } from "../board/geometry.js";
import { byId, element, fill, setAttributes } from "../dom.js";
import { page } from "../page.js";
import { language, say } from "../say.js";
import { colourName } from "../words.js";
import { GLYPHS, keptFindings } from "./findings.js";
import { drawGraph, graph } from "./graph.js";

/** @import { Options } from "../board/board.js" */
/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Colour } from "../types.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Review } from "./review.js" */

const progress = element("progress", {});
const summary = element("table", { id: "summary" });
const card = element("section", { id: "review", class: "card" }, progress, graph, summary);
byId("message").before(card);

export function drawReview() {
  const { game } = page;
  const review = game?.review;
  const findings = review?.progress === null && !review.refusal ? review.findings : null;
  const stage = findings ? (review?.isAtSummary ? "summary" : "move") : "waiting";
  setAttributes(byId("game"), { "data-review": review ? stage : false });
  card.hidden = !review || Boolean(review.refusal);
  graph.hidden = summary.hidden = !findings;
  progress.hidden = Boolean(findings);
  if (game) markMoves(review?.findings ?? keptFindings(game));
  if (!review) return;
  setAttributes(card, { "aria-label": say("Review") });
  setAttributes(progress, { value: review.progress ?? 0, "aria-label": say("Review") });
  if (!findings) return;
  if (findings.language !== language()) return review.load();
  drawGraph(review, findings);
  fill(summary, ...summaryRows(review.game, findings));
}

/** @param {Findings | null} findings */
function markMoves(findings) {
  byId("moves")
    .querySelectorAll("button")
    .forEach((move, index) => {
      const verdict = findings?.plies[index].verdict ?? "";
      setAttributes(move, { "data-verdict": GLYPHS[verdict] && verdict });
    });
}

/** What a review changes of the board. @param {Review} review @returns {Partial<Options>} */
export function reviewBoard({ game, findings, practice, index }) {
  const still = { movable: null, moves: [] };
  if (practice) return { ...still, ...practice.board };
  const verdict = findings?.plies[index]?.verdict ?? "";
  if (!GLYPHS[verdict]) return still;
  return { ...still, marks: { [verdict]: [landingOf(game.turn.plies[index].move)] } };
}

/** @param {OpenGame} game @param {Findings} findings */
function summaryRows({ Kind, saved }, { white, black }) {
  /** @param {Colour} colour */
  const player = (colour) => {
    const disc = element("span", { class: colour, role: "img", "aria-label": colourName(colour) });
    return element("th", { scope: "col" }, disc, Kind.player(saved, colour).label);
  };
  /** @param {string} label @param {(number | string)[]} values @param {string} [verdict] */
  const row = (label, values, verdict) => {
    const mark = verdict && element("b", { "aria-hidden": "true" }, GLYPHS[verdict]);
    const cells = values.map((value) => element("td", { "data-none": !value }, String(value)));
    const heading = element("th", { scope: "row" }, mark, label);
    return element("tr", { "data-verdict": verdict }, heading, ...cells);
  };
  const percent = new Intl.NumberFormat(language(), { style: "percent" });
  const accuracies = [white, black].map(({ accuracy }) =>
    accuracy === null ? "–" : percent.format(accuracy / 100),
  );
  return [
    element("tr", {}, element("td", {}), player("white"), player("black")),
    row(say("Accuracy"), accuracies),
    row(say("Inaccuracies"), [white.inaccuracies, black.inaccuracies], "inaccuracy"),
    row(say("Mistakes"), [white.mistakes, black.mistakes], "mistake"),
    row(say("Blunders"), [white.blunders, black.blunders], "blunder"),
  ];
}
