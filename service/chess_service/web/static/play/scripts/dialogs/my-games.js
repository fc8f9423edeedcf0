/** "My games": all that this browser has saved. Those that wait for the user come first. */

import { openLatest } from "../address.js";
import { button, element, fill } from "../dom.js";
import { opposite } from "../game/position.js";
import { opening, resume } from "../game/session.js";
import { icon } from "../icons.js";
import { KINDS } from "../opponents/kinds.js";
import { page } from "../page.js";
import { language, say, sayCounted } from "../say.js";
import { deleteGame, savedGame, savedGames } from "../storage/games.js";
import { outcome, score, toMove } from "../words.js";
import { gameRow } from "./game-row.js";
import { Sheet } from "./sheet.js";

/** @import { SavedGame } from "../types.js" */

export function openMyGames() {
  const sheet = new Sheet("my-games", say("My games"));
  const games = savedGames().filter((saved) => saved.kind in KINDS);
  games.sort((one, other) => rank(one) - rank(other));
  const items = games.map((saved) => itemOf(saved, sheet));
  const note = say("These games are kept in this browser only.");
  sheet.show(element("ul", { class: "games" }, ...items), element("p", { class: "aside" }, note));
  sheet.tasks.run(async (signal) => {
    for (const [index, saved] of games.entries()) {
      const fresh = !isOpen(saved) && (await KINDS[saved.kind].refresh(saved, signal));
      if (fresh) items[index].replaceWith(itemOf(fresh, sheet));
    }
  });
}

/** @param {SavedGame} saved */
const isOpen = (saved) => saved.id === page.game?.saved.id;

/** A move that the coach holds waits for the user too. @param {SavedGame} saved */
function waitsForUser(saved) {
  const { status, closed, held, kind } = saved;
  return !status.over && !closed && (held || KINDS[kind].usersSide(saved) === status.turn);
}

/** @param {SavedGame} saved */
function rank(saved) {
  if (waitsForUser(saved)) return 0;
  return saved.status.over ? 2 : 1;
}

/** @param {SavedGame} saved @param {Sheet} sheet */
function itemOf(saved, sheet) {
  const item = element("li", { "aria-current": isOpen(saved) && "true" });
  const row = gameRow(summaryOf(saved), () => {
    sheet.close();
    if (!isOpen(saved)) opening.replace((signal) => resume(savedGame(saved.id) ?? saved, signal));
  });
  const bin = button({ class: "bin", "aria-label": say("Delete this game") }, ask, icon("bin"));

  function ask() {
    const keep = button({ class: "button" }, () => fill(item, row, bin), say("Keep"));
    const yes = button({ class: "button danger" }, remove, say("Delete"));
    const { seat, status, closed } = savedGame(saved.id) ?? saved;
    const costsSeat = seat && !status.over && !closed;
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
    sheet.close();
    opening.replace(openLatest);
  }

  item.append(row, bin);
  return item;
}

/** @param {SavedGame} saved */
function summaryOf(saved) {
  const Kind = KINDS[saved.kind];
  const user = Kind.usersSide(saved);
  const other = user && Kind.player(saved, opposite(user));
  const players = {
    white: Kind.player(saved, "white").label,
    black: Kind.player(saved, "black").label,
  };
  const moves = Math.ceil((saved.game.history?.length ?? 0) / 2);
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
  const user = KINDS[saved.kind].usersSide(saved);
  if (!status.over && saved.closed) return say("Unfinished");
  if (!status.over && !user) return toMove(status.turn);
  if (!status.over) return waitsForUser(saved) ? say("Your move") : say("Their move");
  const parts = { score: score(status), outcome: outcome(status, null) };
  if (!user || !status.winner) return say("{outcome}, {score}", parts);
  return status.winner === user ? say("You won, {score}", parts) : say("You lost, {score}", parts);
}
