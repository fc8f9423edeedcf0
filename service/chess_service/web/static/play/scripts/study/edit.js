/** The dialog for one move: its comment and glyph, and promoting or deleting it. */

import { button, element, fill } from "../dom.js";
import { drawingsOf, glyphOf, judgesMove, proseOf } from "../game/notes.js";
import { icon } from "../icons.js";
import { say, sayCounted, sentences } from "../say.js";
import { openMode } from "../session/modes.js";
import { Dialog } from "../widgets/dialog.js";
import { radioTiles } from "../widgets/fields.js";
import { numbered } from "../words.js";
import { copyToScoreSheet, isScoreSheet, saveTree } from "./saving.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Node } from "../game/tree.js" */

/** From the best to the worst. */
const JUDGEMENTS = [3, 1, 5, 6, 2, 4];

/** @param {OpenGame} game */
export function openEditor(game) {
  const { node } = game;
  const { ply, notes } = node;
  const isEditable = ply && (game.isInVariation || isScoreSheet(game));
  const dialog = new Dialog("edit-move", ply ? numbered(ply) : say("Start of the game"));
  const label = say("Comment");
  const attributes = { rows: 3, "aria-label": label, placeholder: label };
  const comment = element("textarea", attributes, proseOf(notes.comment));
  const glyphs = ply && glyphTiles(notes.nags?.find(judgesMove));
  const edits = element("div", { class: "edits" });
  const { route } = node;

  /** Another tab may have renewed the tree since the dialog opened. */
  function keep() {
    const edited = game.root.at(route);
    const judgement = Number(glyphs?.querySelector(":checked")?.getAttribute("value"));
    const nags = [judgement || [], notes.nags?.filter((nag) => !judgesMove(nag)) ?? []].flat();
    edited.notes.comment = sentences(drawingsOf(notes.comment), comment.value.trim()) || undefined;
    edited.notes.nags = nags.length ? nags : undefined;
    saveTree(game);
    return edited;
  }

  function offer() {
    const isMain = !node.branch && (isScoreSheet(game) || game.tip === game.root);
    const raise = () => {
      dialog.close();
      promote(game, keep());
    };
    fill(
      edits,
      !isMain && button({ class: "button" }, raise, icon("promote"), say("Promote")),
      button({ class: "button danger" }, ask, icon("bin"), say("Delete from here")),
    );
  }

  function ask() {
    const count = sizeOf(node);
    if (count === 1 && !node.hasNotes) return remove();
    const question = sayCounted("Delete {count} move?", "Delete {count} moves?", count);
    const no = button({ class: "button" }, offer, say("Keep"));
    const yes = button({ class: "button danger" }, remove, say("Delete"));
    fill(edits, element("b", {}, question), yes, no);
    no.focus();
  }

  function remove() {
    dialog.close();
    game.remove(game.root.at(route));
    saveTree(game);
  }

  if (isEditable) offer();
  dialog.show(comment, glyphs, isEditable && edits);
  dialog.onSubmit(say("Save"), async () => keep());
}

/** @param {number} [chosen] */
function glyphTiles(chosen = 0) {
  const options = JUDGEMENTS.map((nag) => ({ value: `${nag}`, label: glyphOf(nag) }));
  return radioTiles("glyph", say("Mark"), [{ value: "0", label: "–" }, ...options], `${chosen}`);
}

/** Raises the variation by one level. In place of the game's own moves, it does so in a copy. @param {OpenGame} game @param {Node} node */
function promote(game, node) {
  const { branch } = node;
  if (branch && (isScoreSheet(game) || !game.tip.path.includes(branch.siblings[0]))) {
    branch.promote();
    return saveTree(game);
  }
  return game.gameTasks.run(async (signal) => {
    const copy = await copyToScoreSheet(game, signal);
    const twin = copy.root.at(node.route);
    twin.branch?.promote();
    await saveTree(copy);
    await openMode("study", twin.route);
    const text = say("The game itself is unchanged, in My games.");
    copy.showBriefly({ title: say("This is now the main line of a copy"), text, tone: "good" });
  });
}

/** How many moves go with this one. @param {Node} first */
function sizeOf(first) {
  const nodes = [first];
  for (const node of nodes) nodes.push(...node.children);
  return nodes.length;
}
