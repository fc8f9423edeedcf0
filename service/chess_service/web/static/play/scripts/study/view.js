/** Draws the engine's switch, its lines, the moves that people play, and the evaluation bar. */

import { byId, element, fill, setAttributes, setText } from "../dom.js";
import { redraw } from "../redraw.js";
import { language, say } from "../say.js";
import { preferences, setPreferences } from "../storage/preferences.js";
import { evaluation, notation, outcome, toMove, whyOver } from "../words.js";
import { LINES } from "./engine.js";

/** @import { Child } from "../dom.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { Move } from "../types.js" */
/** @import { Endgame, Insight } from "./engine.js" */
/** @typedef {{move: Move, figure: string, text: Child[], share?: number}} Suggestion */

/** The network knows no weaker or stronger players. */
const RATINGS = [1100, 1300, 1500, 1700, 1900];

const toggle = element("input", { type: "checkbox", role: "switch" });
const toggleLabel = element("small", {});
const state = element("p", { id: "study-state" });
const lines = element("div", { id: "lines", class: "suggestions", role: "group" });
const rating = element("select", {}, ...RATINGS.map((each) => element("option", {}, `${each}`)));
const ratingLabel = element("small", { "aria-hidden": "true" });
const people = element("div", { id: "people", class: "suggestions", role: "group" });
const ratingField = element("label", { class: "control" }, rating, ratingLabel);
const exact = element("p", { id: "exact" });
const toggleField = element("label", { class: "control" }, toggle, toggleLabel);
const parts = [toggleField, state, lines, ratingField, people, exact];
const card = element("section", { id: "study", class: "card" }, ...parts);
const bar = element("div", { id: "evaluation-bar", role: "meter" });

toggle.onchange = () => choose({ engine: toggle.checked });
rating.onchange = () => choose({ rating: Number(rating.value) });

/** @param {{engine?: boolean, rating?: number}} changes */
function choose(changes) {
  setPreferences(changes);
  redraw();
}

/** @param {Node} node @param {Insight | null} insight @param {(move: Move) => unknown} play */
export function drawStudy(node, insight, play) {
  if (!card.isConnected) {
    byId("message").before(card);
    byId("board").append(bar);
  }
  const chosen = preferences();
  const status = node.turn?.status;
  const suggests = chosen.engine && !status?.over && !insight?.refusal;
  const depth = insight?.lines[0]?.search.depth;
  toggle.checked = chosen.engine;
  rating.value = String(chosen.rating);
  setAttributes(card, { "aria-label": say("Study"), "data-searching": depth && !insight.isFinal });
  setAttributes(toggle, { "aria-label": say("Engine") });
  setAttributes(rating, { "aria-label": say("The rating of the people") });
  setAttributes(lines, { "aria-label": say("The best lines") });
  setAttributes(people, { "aria-label": say("What people play") });
  setText(toggleLabel, depth ? say("Depth {depth}", { depth }) : say("Engine"));
  setText(ratingLabel, say("People"));
  setText(state, insight?.refusal ?? stateAt(node));
  setText(exact, insight?.endgame ? exactResult(insight.endgame) : "");
  state.hidden = suggests;
  lines.hidden = people.hidden = ratingField.hidden = !suggests;
  drawSuggestions(lines, bestLines(node, insight), play);
  drawSuggestions(people, likeliest(insight?.people[chosen.rating] ?? []), play);
  drawBar(node, insight);
}

export function removeStudy() {
  card.remove();
  bar.remove();
}

/** @param {Node} node */
function stateAt({ turn, mover }) {
  if (turn?.status.over) return `${outcome(turn.status, null)} · ${whyOver(turn.status)}`;
  return toMove(mover === "white" ? "black" : "white");
}

/** Until the next position's first depth has come, the bar stays where it was. @param {Node} node @param {Insight | null} insight */
function drawBar({ turn }, insight) {
  const result = turn?.status.over ? { white: 100, black: 0, none: 50 } : null;
  const chance = result?.[turn?.status.winner ?? "none"] ?? insight?.lines[0]?.search.win_chance;
  bar.hidden = !preferences().engine || Boolean(insight?.refusal);
  if (chance === undefined) return;
  bar.style.setProperty("--white", `${chance}%`);
  const label = say("White's winning chances");
  setAttributes(bar, { "aria-label": label, "aria-valuenow": Math.round(chance) });
}

/** @param {Node} node @param {Insight | null} insight @returns {Suggestion[]} */
function bestLines({ count }, insight) {
  return (insight?.lines ?? []).map(({ move, search }) => {
    const text = search.pv_san.flatMap((san, index) => {
      const ply = count + index;
      const number = `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}`;
      const numbered = !(ply % 2 && index) && element("i", {}, number);
      return [element("span", {}, numbered, notation({ san })), " "];
    });
    const figure = evaluation({ cp: search.score_cp ?? 0, mate: search.mate ?? undefined });
    return { move, figure, text };
  });
}

/** @param {import("./engine.js").Prediction[]} predictions @returns {Suggestion[]} */
function likeliest(predictions) {
  const percent = new Intl.NumberFormat(language(), { style: "percent" });
  return predictions.map(({ move, probability: share }) => {
    return {
      move,
      figure: notation(move),
      text: [element("small", {}, percent.format(share))],
      share,
    };
  });
}

/**
 * The buttons stay while their words change, so that a new depth disturbs no press.
 * @param {HTMLElement} row
 * @param {Suggestion[]} suggestions
 * @param {(move: Move) => unknown} play
 */
function drawSuggestions(row, suggestions, play) {
  while (row.children.length < LINES) {
    row.append(element("button", { type: "button" }, element("span", {})));
  }
  row.querySelectorAll("button").forEach((button, index) => {
    const { move, figure = "", text = [], share = 0 } = suggestions[index] ?? {};
    button.disabled = !move;
    button.style.setProperty("--share", `${100 * share}%`);
    fill(button.children[0], element("b", {}, figure), " ", ...text);
    button.onclick = () => play(move);
  });
}

/** @param {Endgame} endgame */
function exactResult({ result, mate }) {
  const moves = Math.abs(mate ?? 0);
  if (result === "1-0") {
    return moves ? say("Exact: White mates in {moves}.", { moves }) : say("Exact: White wins.");
  }
  if (result === "0-1") {
    return moves ? say("Exact: Black mates in {moves}.", { moves }) : say("Exact: Black wins.");
  }
  return say("Exact: a draw.");
}
