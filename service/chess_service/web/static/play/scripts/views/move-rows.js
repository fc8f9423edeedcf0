/** A game's tree as the items of a list: pairs of moves, comments, and variations in lists of their own. */

import { button, element } from "../dom.js";
import { clockText, glyphsOf, judgesMove, proseOf } from "../game/notes.js";
import { evaluation, notation } from "../words.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */

/** @param {OpenGame} game @param {Map<Node, HTMLElement>} buttons Gets each move's. */
export function moveRows(game, buttons) {
  const { root, tip } = game;

  /** @param {Node | undefined} first */
  function line(first) {
    /** @type {HTMLElement[]} */
    const rows = [];
    /** The row that has room for Black's move. @type {HTMLElement | undefined} */
    let pair;
    for (let node = first; node; node = node === tip ? undefined : node.children[0]) {
      const before = comment(node.notes.comment_before);
      if (!pair || before.length || node.mover === "white") {
        pair = element(
          "li",
          {},
          element("span", { class: `number ${node.mover}` }, `${node.number}`),
        );
        rows.push(...before, pair);
      }
      pair.append(moveButton(node));
      const after = [...comment(node.notes.comment), ...variationsAt(node).map(variation)];
      rows.push(...after);
      if (after.length) pair = undefined;
    }
    return rows;
  }

  /** What goes on from the game's last move was not played, so it is shown as a variation. @param {Node} node */
  function variationsAt(node) {
    const [main, ...others] = node.siblings;
    return node === main ? [...others, ...(node === tip ? node.children.slice(0, 1) : [])] : [];
  }

  /** @param {Node} first */
  function variation(first) {
    return element("li", { class: "variation" }, element("ol", {}, ...line(first)));
  }

  /** @param {Node} node */
  function moveButton(node) {
    const { nags = [], clock_ms: clock, score_cp: cp, mate } = node.notes;
    const figures = [
      (cp ?? mate) !== undefined && evaluation({ cp, mate }),
      clock !== undefined && clockText(clock),
    ].filter(Boolean);
    const name = notation(node.ply?.move ?? node) + glyphsOf(node.notes);
    const made = button(
      { class: node.mover, tabindex: -1 },
      () => game.goTo(node),
      element("span", { "data-judged": nags.some(judgesMove) }, name),
      figures.length > 0 && element("small", {}, figures.join(" · ")),
    );
    buttons.set(node, made);
    return made;
  }

  buttons.clear();
  return [...comment(root.notes.comment), ...line(root.children[0])];
}

/** @param {string | undefined} text */
function comment(text) {
  const prose = proseOf(text);
  return prose ? [element("li", { class: "comment" }, prose)] : [];
}
