/** The list of moves, under a caption that says what the game is. */

import { announce, byId, fill, setAttributes, setText } from "../dom.js";
import { openingName } from "../game/opening-name.js";
import { GLYPHS, savedFindings } from "../review/findings.js";
import { say } from "../say.js";
import { page } from "../session/page.js";
import { spokenMove } from "../words.js";
import { moveRows } from "./move-rows.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */

const list = byId("moves");
/** @type {Map<Node, HTMLElement>} */
const buttons = new Map();
/** @type {{root?: Node, revision?: number, node?: Node}} */
let drawn = {};

new ResizeObserver(() => {
  roundComments();
  scrollToCurrent();
}).observe(list);

export function drawMoves() {
  const { game } = page;
  if (!game) return;
  const { root, revision, node } = game;
  const before = drawn;
  drawn = { root, revision, node };
  const isNewTree = before.root !== root || before.revision !== revision;
  setText(byId("caption"), caption(game));
  if (isNewTree) {
    fill(list, ...moveRows(game, buttons));
    list.classList.toggle("annotated", Boolean(game.annotations));
    roundComments();
  }
  markVerdicts(game);
  if (!isNewTree && before.node === node) return;

  for (const [each, move] of buttons)
    setAttributes(move, { "aria-current": each === node && "step" });
  scrollToCurrent();
  announce(node.ply ? spokenMove(node.ply.move, node.mover) : say("Start of the game"));
}

/** @param {OpenGame} game */
function markVerdicts(game) {
  const findings = savedFindings(game);
  game.tip.path.forEach((node, index) => {
    const verdict = findings?.plies[index].verdict ?? "";
    const move = buttons.get(node);
    if (move) setAttributes(move, { "data-verdict": GLYPHS[verdict] && verdict });
  });
}

/** @param {OpenGame} game */
function caption(game) {
  const { saved } = game;
  const variant = saved.game.variant === "chess960" && say("Chess960");
  return [openingName(game), saved.tags.Event, variant].filter(Boolean).join(" · ");
}

/** A row holds two lines of a comment. An odd one would shift all later rows across the list's edge. */
function roundComments() {
  const comments = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".comment")]);
  for (const { style } of comments) style.removeProperty("--rows");
  const rows = comments.map((comment) => {
    const lines = comment.offsetHeight / Number.parseFloat(getComputedStyle(comment).lineHeight);
    return Math.ceil(Math.round(lines) / 2) || 1;
  });
  for (const [index, { style }] of comments.entries())
    style.setProperty("--rows", `${rows[index]}`);
}

/**
 * The list is a strip, lines or a table, as there is room. It stops at the top of a row, so that none
 * is cut through. `scrollIntoView` would move the page too.
 */
function scrollToCurrent() {
  const current = drawn.node && buttons.get(drawn.node);
  if (!current) return list.scrollTo(0, 0);
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = current;
  const comment = current.nextSibling ? null : current.parentElement?.nextElementSibling;
  const needed = offsetHeight + (comment?.matches(".comment") ? comment.clientHeight : 0);
  const highest = offsetTop - Math.max(list.clientHeight - needed, 0) / 2;
  const rows = [...list.querySelectorAll("li")].map((row) => row.offsetTop);
  const top = Math.min(...rows.filter((each) => each >= highest), offsetTop);
  list.scrollTo(offsetLeft + (offsetWidth - list.clientWidth) / 2, top);
}
