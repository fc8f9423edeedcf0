/** Opens a friend's link: finds the saved game that it belongs to, or starts one. */

import { NAME_TAG } from "../game/tags.js";
import { opposite } from "../position.js";
import { say } from "../say.js";
import { call, inLanguage } from "../service/api.js";
import { openGame, resumeGame, startGame } from "../session/navigation.js";
import { isSameGame, savedGames, saveGame } from "../storage/games.js";

/** @import { Colour, Game, SavedGame, Turn } from "../types.js" */

/**
 * @typedef {object} Link
 * @property {Turn} turn
 * @property {Colour} recipient
 * @property {string} match Empty in a link that the API or the first release made.
 * @property {string} name The sender's, or empty.
 * @property {boolean} offersDraw
 */

/** What a link can be to a saved game. Among several games, the earliest in this list wins. */
const RELATIONS = /** @type {const} */ (["next", "current", "own", "old", "diverged"]);
const LONGEST_NAME = 40;

/** A chat may add its sentence's punctuation to a link. @param {string | null} text */
const alphanumeric = (text) => text?.replace(/[^0-9A-Za-z]/g, "") ?? "";

/** @param {string} token @param {AbortSignal} signal */
export async function openLink(token, signal) {
  const link = await readLink(token, signal);
  const { saved, relation } = closestGame(link) ?? {};
  if (!saved) return startFrom(link, "replaceState");

  if (relation === "next" || relation === "current") {
    return openGame(saveGame(updated(saved, link, relation)), link.turn, "replaceState");
  }
  if (relation === "diverged") {
    const title = say("This link takes another course");
    const text = say("A move was changed. The game as you had it is still in My games.");
    return startFrom(link, "replaceState").show({ notice: { title, text, tone: "warning" } });
  }
  const [title, text] =
    relation === "own"
      ? [say("This is your own link"), say("It is for your friend. Open the one they send back.")]
      : [
          say("This link is an old one"),
          say("The game has gone on since. Here is where it stands."),
        ];
  const game = await resumeGame(saved, signal, "replaceState");
  const actions = [
    { label: say("OK"), run: () => game.show({ notice: null }) },
    { label: say("Open as a new game"), run: () => startFrom(link, "pushState") },
  ];
  game.show({ notice: { title, text, tone: "warning", actions, link: undefined } });
}

/** @param {string} token @param {AbortSignal} signal @returns {Promise<Link>} */
async function readLink(token, signal) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  /** @type {Turn} */
  const turn = await call(
    inLanguage(`links/${alphanumeric(token) || "0"}?plies=true`),
    null,
    signal,
  );
  const { game, status } = turn;
  return {
    turn,
    // The sender made the last move, unless they ended the game instead.
    recipient: game.ending ? opposite(game.ending.by ?? status.turn) : status.turn,
    match: alphanumeric(fragment.get("match")).slice(0, LONGEST_NAME),
    name: fragment.get("name")?.trim().slice(0, LONGEST_NAME) ?? "",
    offersDraw: new URLSearchParams(location.search).has("draw"),
  };
}

/** @param {Link} link */
function closestGame(link) {
  const known = savedGames()
    .filter((saved) => saved.kind === "link")
    .map((saved) => ({ saved, relation: relationOf(link, saved) }));
  return RELATIONS.flatMap((relation) => known.filter((each) => each.relation === relation)).at(0);
}

/**
 * Where the link has a match, that decides whether they belong together. Otherwise only the moves can,
 * and many games share their first moves, so then a link must fit exactly.
 * @param {Link} link
 * @param {SavedGame} saved
 * @returns {typeof RELATIONS[number] | null}
 */
function relationOf({ turn: { game }, recipient, match }, saved) {
  if (match && match !== saved.match) return null;
  if (game.start_fen !== saved.game.start_fen || game.variant !== saved.game.variant) return null;

  const isForUser = recipient === saved.side;
  if (isSameGame(game, saved.game)) return isForUser || saved.received ? "current" : "own";
  if (leadsTo(saved.game, game) && !saved.status.over) {
    const added = pliesOf(game).length - pliesOf(saved.game).length;
    // A draw does not say who claimed or accepted it.
    const isDrawn = game.ending && !game.ending.by;
    if ((isForUser || isDrawn) && (match || added <= 1)) return "next";
  }
  if (leadsTo(game, saved.game)) return "old";
  if (!match) return null;
  return isForUser ? "diverged" : "own";
}

/** @param {Game} game */
const pliesOf = (game) => game.history ?? [];

/** @param {Game} earlier @param {Game} later */
function leadsTo(earlier, later) {
  return !earlier.ending && pliesOf(earlier).every((move, ply) => move === pliesOf(later)[ply]);
}

/** @param {SavedGame} saved @param {Link} link @param {"next" | "current"} relation @returns {SavedGame} */
function updated(saved, link, relation) {
  const { game, status } = link.turn;
  const { tags, drawOffer } = contentsOf(link);
  const known = { ...saved, tags: { ...tags, ...saved.tags } };
  if (relation === "current") return { ...known, drawOffer: drawOffer ?? saved.drawOffer };
  const played = Date.now();
  return { ...known, game, status, drawOffer, played, received: true, unsent: undefined };
}

/** @param {Link} link @param {import("../session/navigation.js").Navigation} navigation */
function startFrom(link, navigation) {
  const { turn, recipient: side } = link;
  const choices = { kind: "link", side, match: link.match, received: true, ...contentsOf(link) };
  return startGame(turn, choices, navigation);
}

/** @param {Link} link */
function contentsOf({ recipient, name, offersDraw }) {
  const sender = opposite(recipient);
  return { tags: name ? { [NAME_TAG[sender]]: name } : {}, drawOffer: offersDraw ? sender : null };
}
