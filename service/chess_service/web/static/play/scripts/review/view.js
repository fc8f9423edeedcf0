/** Draws a review: the progress, the graph and the summary. */

import { byId, element, fill, setAttributes } from "../dom.js";
import { language, say } from "../say.js";
import { playerOf } from "../session/kinds.js";
import { colourName } from "../words.js";
import { GLYPHS } from "./findings.js";
import { drawGraph, graph } from "./graph.js";

/** @import { Colour, Findings, SavedGame } from "../types.js" */
/** @import { Review } from "./review.js" */

const progress = element("progress", {});
const summary = element("table", { id: "summary" });
const card = element("section", { id: "review", class: "card" }, progress, graph, summary);

/** @param {Review} review */
export function drawReview(review) {
  if (!card.isConnected) byId("message").before(card);
  const findings = review.progress === null && !review.refusal ? review.findings : null;
  const stage = findings ? (review.isAtSummary ? "summary" : "move") : "waiting";
  setAttributes(byId("game"), { "data-review": stage });
  card.hidden = Boolean(review.refusal);
  graph.hidden = summary.hidden = !findings;
  progress.hidden = Boolean(findings);
  setAttributes(card, { "aria-label": say("Review") });
  setAttributes(progress, { value: review.progress ?? 0, "aria-label": say("Review") });
  if (!findings) return;
  drawGraph(review, findings);
  fill(summary, ...summaryRows(review.game.saved, findings));
}

export function removeReview() {
  card.remove();
  setAttributes(byId("game"), { "data-review": false });
}

/** @param {SavedGame} saved @param {Findings} findings */
function summaryRows(saved, { white, black }) {
  /** @param {Colour} colour */
  const player = (colour) => {
    const disc = element("span", { class: colour, role: "img", "aria-label": colourName(colour) });
    return element("th", { scope: "col" }, disc, playerOf(saved, colour).label);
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
