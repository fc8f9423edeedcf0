/** Opens a friend's link: finds the saved game that it belongs to, or starts one. */

import { NAME_TAG } from "../game/tags.js";
import { opposite } from "../position.js";
import { say, sentences } from "../say.js";
import { call, inLanguage } from "../service/api.js";
import { navigationTasks, openGame, resumeGame, startGame } from "../session/navigation.js";
import { latestOf, saveGame } from "../storage/games.js";
import { whyOver } from "../words.js";
import { fitsOf, sharesMatch } from "./match-link.js";

/** @import { SavedGame, Turn } from "../types.js" */
/** @import { Fit, Link } from "./match-link.js" */

/** The relations in which a link changes the saved game. */
const NEWS = ["next", "current", "overtakes"];
const LONGEST_NAME = 40;

/** A chat may add its sentence's punctuation to a link. @param {string | null} text */
const alphanumeric = (text) => text?.replace(/[^0-9A-Za-z]/g, "") ?? "";

/** @param {string} token @param {AbortSignal} signal */
export async function openLink(token, signal) {
  const link = await readLink(token, signal);
  const fits = fitsOf(link);
  const [closest] = fits;
  if (!closest) return startFrom(link, "replaceState");
  const { relation } = closest;
  if (relation === "diverged") {
    const title = say("This link takes another course");
    const text = say("A move was changed. The game as you had it is still in My games.");
    return startFrom(link, "replaceState").show({ notice: { title, text, tone: "warning" } });
  }
  if (!NEWS.includes(relation)) return explain(link, closest, signal);
  const news = fits.filter((fit) => NEWS.includes(fit.relation));
  const rivals = news.filter((fit) => fit.relation === relation && sharesMatch(link, fit.saved));
  const isCertain = link.match || (rivals.length === 1 && rivals[0] === closest);
  return isCertain ? bringNews(link, closest) : askWhichGame(link, news, signal);
}

/** @param {Link} link @param {Fit} fit */
function bringNews(link, { saved, relation }) {
  const latest = updated(latestOf(saved), link, relation);
  const game = openGame(saveGame(latest), link.turn, "replaceState");
  if (relation !== "overtakes") return;
  const title = say("The game ended before your move");
  const text = sentences(whyOver(game.status), say("Your links crossed on their way."));
  game.show({ notice: { title, text } });
}

/** Shows each game in turn. @param {Link} link @param {Fit[]} fits @param {AbortSignal} signal */
async function askWhichGame(link, [fit, ...others], signal) {
  if (!fit) return void startFrom(link, "pushState");
  const game = await resumeGame(fit.saved, signal, "replaceState");
  const next = () => navigationTasks.replace((signal) => askWhichGame(link, others, signal));
  const actions = [
    { label: say("Yes, this game"), run: () => bringNews(link, fit) },
    { label: others.length ? say("No, another") : say("Open as a new game"), run: next },
  ];
  const title = say("Is the link for this game?");
  const text = say("Its moves fit, but it does not say which game it is for.");
  game.show({ question: { title, text, actions } });
}

/** Shows the saved game, which the link leaves as it is. @param {Link} link @param {Fit} fit @param {AbortSignal} signal */
async function explain(link, { saved, relation }, signal) {
  const [title, text] = wordsFor(relation);
  const game = await resumeGame(saved, signal, "replaceState");
  const actions = [
    { label: say("OK"), run: () => game.show({ notice: null }) },
    { label: say("Open as a new game"), run: () => startFrom(link, "pushState") },
  ];
  game.show({ notice: { title, text, tone: "warning", actions, link: undefined } });
}

/** @param {Fit["relation"]} relation */
function wordsFor(relation) {
  if (relation === "own") {
    return [
      say("This is your own link"),
      say("It is for your friend. Open the one they send back."),
    ];
  }
  if (relation === "late") {
    const text = say("Your friend sent this link before learning of the end. The result stands.");
    return [say("The game had already ended"), text];
  }
  return [
    say("This link is an old one"),
    say("The game has gone on since. Here is where it stands."),
  ];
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

/** @param {SavedGame} saved @param {Link} link @param {Fit["relation"]} relation @returns {SavedGame} */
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
