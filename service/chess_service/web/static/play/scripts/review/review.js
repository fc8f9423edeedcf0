/** The review of the open game: getting it, and where the user is in it. */

import { moverOf } from "../position.js";
import { redraw } from "../redraw.js";
import { language } from "../say.js";
import { call } from "../service/api.js";
import { savePgn, tagsOf } from "../session/download.js";
import { usersSide } from "../storage/games.js";
import { Tasks } from "../tasks.js";
import { findingsOf, savedFindings, saveFindings } from "./findings.js";
import { Practice } from "./practice.js";
import { saveTraining } from "./training.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Problem } from "../tasks.js" */
/** @import { Findings, GameReview } from "../types.js" */

/** Lichess's curve from centipawns to winning chances, which the service's verdicts also use. */
const STEEPNESS = 0.00368208;

export class Review {
  /** Null until the service has answered. @type {Findings | null} */
  findings = null;
  /** From 0 to 1, while the service works. @type {number | null} */
  progress = null;
  /** @type {{problem: Problem, retry: () => void} | null} */
  refusal = null;
  /** Whether it speaks of the whole game, and not of the move on the board. */
  isAtSummary = true;
  /** Set while the user looks for a better move. @type {Practice | null} */
  practice = null;
  /** Too large to keep, and out of date once a player is renamed. */
  #annotated = { request: "", pgn: "" };

  tasks = new Tasks((problem, retry) => {
    this.refusal = { problem, retry };
    this.progress = null;
    redraw();
  });

  /** Shows the saved findings, or else asks for them. @param {OpenGame} game @param {number[] | null} [place] */
  constructor(game, place) {
    this.game = game;
    this.findings = savedFindings(game);
    this.isAtSummary = !place;
    game.goTo(place ? game.root.at(place) : game.tip);
    if (!this.findings) this.tasks.replace((signal) => this.#fetch(signal));
  }

  /** The move in question, and null at the summary. */
  get place() {
    return this.isAtSummary ? null : this.game.node.route;
  }

  close() {
    this.tasks.cancel();
    this.#endPractice();
  }

  download() {
    return this.tasks.replace(async (signal) => {
      if (this.#annotated.request !== this.#requestKey()) await this.#fetch(signal);
      savePgn(this.game, this.#annotated.pgn);
    });
  }

  #requestKey() {
    return JSON.stringify([tagsOf(this.game), this.game.annotations, language()]);
  }

  /** @param {AbortSignal} signal */
  async #fetch(signal) {
    const { game } = this;
    const request = this.#requestKey();
    this.refusal = null;
    this.progress = 0;
    redraw();
    const members = { ...game.record, tags: tagsOf(game), puzzles: true };
    /** @type {GameReview} */
    const reply = await call("ai/game-review", members, signal, (name, data) => {
      if (name !== "progress") return name === "review" ? data : null;
      this.progress = data.done / (data.total || 1);
      redraw();
    });
    this.#annotated = { request, pgn: reply.pgn };
    this.progress = null;
    this.findings = findingsOf(game.turn.game, reply);
    saveTraining(game.saved, game.turn, reply);
    saveFindings(game, this.findings);
  }

  onView() {
    this.#endPractice();
    if (this.findings) this.refusal = null;
    this.isAtSummary = !this.findings;
  }

  #endPractice() {
    const { practice } = this;
    this.practice = null;
    practice?.close();
  }

  showSummary() {
    this.game.view(Infinity);
    this.isAtSummary = true;
    redraw();
  }

  /** Lets the user look for a better move than this one. @param {number} index Into the plies. */
  practise(index) {
    this.game.view(index);
    this.practice = new Practice(this.game, index, this.findings?.plies[index].best);
    redraw();
  }

  /** The index of the move in question, or -1 at the summary, at the start and in a variation. */
  get index() {
    if (this.practice) return this.practice.index;
    return this.isAtSummary || this.game.isInVariation ? -1 : this.game.shownPlies.length - 1;
  }

  /** White's share of the winning chances after each move, from 0 to 100. */
  get chances() {
    return (this.findings?.plies ?? []).map(({ cp = 0, mate }, index) => {
      if (mate === undefined) return 100 / (1 + Math.exp(-STEEPNESS * cp));
      return (mate ? mate > 0 : moverOf(this.game.turn.plies[index]) === "white") ? 100 : 0;
    });
  }

  /**
   * The indices to step through: the user's errors if there are any, and else everyone's.
   * Inaccuracies count only where there is nothing worse.
   */
  get mistakes() {
    const { turn, saved } = this.game;
    const user = usersSide(saved);
    const plies = this.findings?.plies ?? [];
    const all = [...plies.keys()].filter((index) => plies[index].best);
    const own = all.filter((index) => moverOf(turn.plies[index]) === user);
    const errors = own.length ? own : all;
    const serious = errors.filter((index) => plies[index].verdict !== "inaccuracy");
    return serious.length ? serious : errors;
  }

  /** The one of `mistakes` that lost the most chances. @returns {number | undefined} */
  get worst() {
    const { chances, game } = this;
    /** @param {number} index */
    const loss = (index) =>
      ((chances[index - 1] ?? 50) - chances[index]) *
      (moverOf(game.turn.plies[index]) === "white" ? 1 : -1);
    return this.mistakes.sort((one, other) => loss(other) - loss(one))[0];
  }
}
