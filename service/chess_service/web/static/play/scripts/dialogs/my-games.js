/** "My games": all that this browser has saved. Those that wait for the user come first. */

import { openLatest } from "../address.js";
import { button, element, fill } from "../dom.js";
import { icon } from "../icons.js";
import { opposite } from "../position.js";
import { language, say, sayCounted } from "../say.js";
import { KINDS, playerOf } from "../session/kinds.js";
import { navigationTasks, resumeGame } from "../session/navigation.js";
import { page } from "../session/page.js";
import { deleteGame, hasEnded, latestOf, savedGames, usersSide } from "../storage/games.js";
import { Dialog } from "../widgets/dialog.js";
import { gameRow } from "../widgets/game-row.js";
import { outcome, score, toMove } from "../words.js";

/** @import { SavedGame } from "../types.js" */

export function openMyGames() {
  const dialog = new Dialog("my-games", say("My games"));
  const games = savedGames().filter((saved) => saved.kind in KINDS);
  games.sort((one, other) => rank(one) - rank(other));
  const items = new Map(games.map((saved) => [saved.id, itemOf(saved, dialog)]));
  const list = element("ul", { class: "games" }, ...items.values());
  const note = say("These games are kept in this browser only.");
  dialog.show(list, element("p", { class: "aside" }, note));
  dialog.tasks.run(async (signal) => {
    for (const [kind, { refresh }] of Object.entries(KINDS)) {
      const others = games.filter((saved) => saved.kind === kind && !isOpen(saved));
      for (const fresh of (await refresh?.(others, signal)) ?? []) {
        const item = items.get(fresh.id);
        if (item) item.replaceWith(itemOf(fresh, dialog));
        else list.prepend(itemOf(fresh, dialog));
      }
    }
  });
}

/** @param {SavedGame} saved */
const isOpen = (saved) => saved.id === page.game?.saved.id;

/** A move that the coach holds waits for the user too. @param {SavedGame} saved */
function waitsForUser(saved) {
  const { status, state, closed, held } = saved;
  if (hasEnded(saved) || closed || state === "waiting") return false;
  return held || usersSide(saved) === status.turn;
}

/** @param {SavedGame} saved */
function rank(saved) {
  if (waitsForUser(saved)) return 0;
  return hasEnded(saved) ? 2 : 1;
}

/** @param {SavedGame} saved @param {Dialog} dialog */
function itemOf(saved, dialog) {
  const item = element("li", { "aria-current": isOpen(saved) && "true" });
  const row = gameRow(summaryOf(saved), () => {
    dialog.close();
    if (!isOpen(saved)) navigationTasks.replace((signal) => resumeGame(latestOf(saved), signal));
  });
  const bin = button({ class: "bin", "aria-label": say("Delete this game") }, ask, icon("bin"));

  function ask() {
    const keep = button({ class: "button" }, () => fill(item, row, bin), say("Keep"));
    const yes = button({ class: "button danger" }, remove, say("Delete"));
    const latest = latestOf(saved);
    const costsSeat = latest.seat && !hasEnded(latest) && !latest.closed;
    const text = costsSeat ? say("Delete it and lose your seat?") : say("Delete this game?");
    const question = element("b", { class: "words" }, text);
    fill(item, row, element("div", { class: "question" }, question, yes, keep));
    keep.focus();
  }

  function remove() {
    deleteGame(saved.id);
    item.remove();
    if (!isOpen(saved)) return;
    page.game?.close();
    dialog.close();
    navigationTasks.replace(openLatest);
  }

  item.append(row, bin);
  return item;
}

/** @param {SavedGame} saved */
function summaryOf(saved) {
  const user = usersSide(saved);
  const other = user && playerOf(saved, opposite(user));
  const players = {
    white: playerOf(saved, "white").label,
    black: playerOf(saved, "black").label,
  };
  const moves = Math.ceil((saved.game.history?.length || saved.annotations?.tree.length || 0) / 2);
  const day = new Date(saved.played).toLocaleDateString(language(), { dateStyle: "medium" });
  return {
    fen: saved.status.fen,
    orientation: user ?? saved.orientation,
    title: other ? other.name || other.label : say("{white} – {black}", players),
    state: stateOf(saved),
    urgent: waitsForUser(saved),
    details: [sayCounted("{count} move", "{count} moves", moves), day],
  };
}

/** @param {SavedGame} saved */
function stateOf(saved) {
  const { status } = saved;
  const user = usersSide(saved);
  if (saved.kind === "study" && !status.over) return say("Study");
  if (saved.state === "aborted") return say("Called off");
  if (!status.over && saved.closed) return say("Unfinished");
  if (saved.state === "waiting") return say("Not started");
  if (!status.over && !user) return toMove(status.turn);
  if (!status.over) return waitsForUser(saved) ? say("Your move") : say("Their move");
  const parts = { score: score(status), outcome: outcome(status, null) };
  if (!user || !status.winner) return say("{outcome}, {score}", parts);
  return status.winner === user ? say("You won, {score}", parts) : say("You lost, {score}", parts);
}
