/** The user's accuracy from game to game, and the motifs that they miss and allow most often. */

import { button, element, svgElement } from "../dom.js";
import { COLOURS } from "../position.js";
import { savedTrainings, updateTraining } from "../review/training.js";
import { language, say, sayCounted } from "../say.js";
import { playerOf } from "../session/kinds.js";
import { colourName } from "../words.js";
import { motifWords } from "./motifs.js";
import { sideIn } from "./puzzles.js";

/** @import { Training } from "../review/training.js" */
/** @import { SavedGame } from "../types.js" */
/** @typedef {{played: number, accuracy: number}} Point */

const MOST_GAMES = 30;
const MOST_MOTIFS = 5;
const CHART = { width: 320, height: 124, left: 44, right: 310, top: 8, bottom: 104 };

/** @param {() => void} onChange The user has said which side was theirs. */
export function summary(onChange) {
  const games = savedTrainings().filter(
    ({ training }, index, all) =>
      index === all.findIndex((each) => each.training.reviewed === training.reviewed),
  );
  const own = games.flatMap((game) => {
    const side = sideIn(game);
    return side ? [{ played: game.training.played, ...game.training[side] }] : [];
  });
  const points = own.flatMap(({ played, accuracy }) =>
    accuracy === null ? [] : { played, accuracy },
  );
  const unclaimed = games.findLast((game) => sideIn(game) === undefined);
  return element(
    "div",
    { class: "progress" },
    unclaimed && sideQuestion(unclaimed, onChange),
    accuracy(points.slice(-MOST_GAMES)),
    motifs(
      say("Chances that you missed"),
      own.flatMap(({ missed }) => missed),
    ),
    motifs(
      say("Threats that you overlooked"),
      own.flatMap(({ allowed }) => allowed),
    ),
  );
}

/** Such as "Ann – Bo". @param {SavedGame} saved */
export function playersOf(saved) {
  return COLOURS.map((colour) => playerOf(saved, colour).label).join(" – ");
}

/** @param {number} time As `Date.now` gives it. */
export function dayOf(time) {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = date.toLocaleDateString(language(), { day: "numeric", month: "short", year });
  return day.replaceAll(" ", "\u00a0");
}

/** @param {{training: Training, saved: SavedGame}} game @param {() => void} onChange */
function sideQuestion({ training, saved }, onChange) {
  const sides = [...COLOURS, null].map((side) => {
    const choose = () => {
      updateTraining({ ...training, side });
      onChange();
    };
    return button({ class: "button" }, choose, side ? colourName(side) : say("Neither"));
  });
  const parts = { players: playersOf(saved), day: dayOf(training.played) };
  const question = say("Which side was yours in {players} ({day})?", parts);
  return element("section", { class: "question" }, element("p", {}, question), ...sides);
}

/** @param {number} share From 0 to 100. */
function percent(share) {
  return (share / 100).toLocaleString(language(), { style: "percent" });
}

/** @param {Point[]} points */
function accuracy(points) {
  const heading = element("h3", {}, say("Accuracy"));
  if (!points.length) {
    return element(
      "section",
      {},
      heading,
      element("p", {}, say("Review a game of yours, and it will show here.")),
    );
  }
  const mean = percent(points.reduce((sum, point) => sum + point.accuracy, 0) / points.length);
  const text = sayCounted(
    "{mean} in your last game",
    "{mean} on average in your last {count} games",
    points.length,
    { mean },
  );
  const meaning = say("100% means that every move was as good as the best.");
  return element(
    "section",
    {},
    heading,
    element("p", {}, text),
    chart(points),
    element("small", {}, meaning),
  );
}

/** @param {Point[]} points */
function chart(points) {
  const { width, height, left, right, top, bottom } = CHART;
  /** @param {number} index */
  const x = (index) =>
    left + (right - left) * (points.length > 1 ? index / (points.length - 1) : 0.5);
  /** @param {number} share */
  const y = (share) => bottom - ((bottom - top) * share) / 100;
  /** @param {string} text @param {number} x @param {number} y @param {string} anchor */
  const label = (text, x, y, anchor) =>
    svgElement("text", { x, y, "text-anchor": anchor }, new Text(text));
  const grid = [0, 50, 100].flatMap((share) => [
    svgElement("path", { d: `M${left} ${y(share)}H${right}` }),
    label(percent(share), left - 8, y(share) + 4, "end"),
  ]);
  const last = points.length - 1;
  const days = last
    ? [
        label(dayOf(points[0].played), left, height - 3, "start"),
        label(dayOf(points[last].played), right, height - 3, "end"),
      ]
    : [label(dayOf(points[0].played), x(0), height - 3, "middle")];
  const line = svgElement("polyline", {
    points: points.map((point, index) => `${x(index)},${y(point.accuracy)}`).join(" "),
  });
  const texts = points.map((point) => `${dayOf(point.played)}: ${percent(point.accuracy)}`);
  const dots = points.map((point, index) =>
    svgElement(
      "circle",
      { cx: x(index), cy: y(point.accuracy), r: 3.5 },
      svgElement("title", {}, new Text(texts[index])),
    ),
  );
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": texts.join(", "),
  };
  return svgElement("svg", attributes, ...grid, ...days, line, ...dots);
}

/** @param {string} title @param {string[]} names One for each time. */
function motifs(title, names) {
  const counted = [...new Set(names)].flatMap((motif) => {
    const words = motifWords(motif);
    return words ? { ...words, count: names.filter((each) => each === motif).length } : [];
  });
  if (!counted.length) return null;
  counted.sort((one, other) => other.count - one.count);
  const rows = counted.slice(0, MOST_MOTIFS).map(({ name, meaning, count }) => {
    const row = element(
      "li",
      { title: meaning },
      element("span", {}, name),
      element("b", {}, `${count}×`),
    );
    row.style.setProperty("--share", `${(100 * count) / counted[0].count}%`);
    return row;
  });
  return element("section", {}, element("h3", {}, title), element("ol", {}, ...rows));
}
