/** The evaluation graph: White's share of the winning chances, move by move. It works as a slider. */

import { element, fill, setAttributes, setText, svgElement } from "../dom.js";
import { say } from "../say.js";
import { evaluation, numbered } from "../words.js";

/** @import { Finding, Findings } from "../types.js" */
/** @import { Review } from "./review.js" */

/** A finger this near to a mistake's dot means that move. */
const SNAP_PX = 10;

const plot = element("div", { class: "plot" });
const cursor = element("div", { class: "cursor" });
const score = element("span", { class: "evaluation" });
export const graph = element("div", { id: "graph", role: "slider", tabindex: 0 }, plot, score);

/** @type {{review: Review, findings: Findings} | undefined} */
let drawn;

graph.onpointerdown = (event) => {
  graph.setPointerCapture(event.pointerId);
  goTo(event, event.pointerType === "mouse" ? SNAP_PX / 2 : SNAP_PX);
};
graph.onpointermove = (event) => {
  // A finger that only trembles reports no movement, and so stays on its dot.
  if (graph.hasPointerCapture(event.pointerId) && event.movementX) goTo(event, 0);
};

/** @param {PointerEvent} event @param {number} snap In pixels. */
function goTo({ clientX }, snap) {
  if (!drawn) return;
  const { review, findings } = drawn;
  const { left, width } = plot.getBoundingClientRect();
  const count = findings.plies.length;
  const at = Math.min(Math.max((clientX - left) / width, 0), 1) * count;
  /** @param {number} plies */
  const pixelsTo = (plies) => (Math.abs(plies - at) * width) / count;
  const dots = findings.plies.flatMap((ply, index) => (hasDot(ply) ? index + 1 : []));
  const near = dots.filter((plies) => pixelsTo(plies) < snap);
  const [plies = Math.round(at)] = near.sort((one, other) => pixelsTo(one) - pixelsTo(other));
  if (review.isAtSummary || plies !== review.index + 1) review.game.view(plies);
}

/** @param {Finding} finding */
const hasDot = ({ verdict }) => verdict === "mistake" || verdict === "blunder";

/** @param {Review} review @param {Findings} findings */
export function drawGraph(review, findings) {
  if (drawn?.findings !== findings) fill(plot, ...shapes(review.chances, findings.plies), cursor);
  drawn = { review, findings };
  const shownPlies = review.game.turn.plies.slice(0, review.game.pliesInGame);
  const count = findings.plies.length;
  const ply = shownPlies.at(-1);
  const figure = ply ? evaluation(findings.plies[shownPlies.length - 1]) : "";
  cursor.hidden = score.hidden = review.isAtSummary;
  cursor.style.left = `${(100 * shownPlies.length) / count}%`;
  setText(score, figure);
  setAttributes(score, { "data-aside": shownPlies.length < count / 4 });
  setAttributes(graph, {
    "aria-label": say("Evaluation, move by move"),
    "aria-valuemin": 0,
    "aria-valuemax": count,
    "aria-valuenow": shownPlies.length,
    "aria-valuetext": ply ? `${numbered(ply)} ${figure}` : say("Start of the game"),
  });
}

/** @param {number[]} chances @param {Finding[]} plies */
function shapes(chances, plies) {
  const count = chances.length;
  // The start has no score of its own, so it borrows the first move's.
  const line = [chances[0], ...chances].map((chance, x) => `${x},${100 - chance}`).join(" ");
  const area = svgElement(
    "svg",
    { viewBox: `0 0 ${count} 100`, preserveAspectRatio: "none" },
    svgElement("polygon", { points: `0,100 ${line} ${count},100` }),
    svgElement("path", { d: `M0 50H${count}` }),
  );
  const dots = plies.flatMap((ply, index) => {
    if (!hasDot(ply)) return [];
    const dot = element("i", { "data-verdict": ply.verdict });
    dot.style.left = `min(${(100 * (index + 1)) / count}%, 100% - 7px)`;
    dot.style.top = `clamp(4px, ${100 - chances[index]}%, 100% - 4px)`;
    return dot;
  });
  return [area, ...dots];
}
