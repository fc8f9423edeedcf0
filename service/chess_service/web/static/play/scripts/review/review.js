/** The review of the open game: getting it, and where the user is in it. */

import { savePgn, tagsOf } from "../game/download.js";
import { moverOf } from "../game/position.js";
import { redraw } from "../page.js";
import { language, say } from "../say.js";
import { call } from "../service/api.js";
import { Tasks } from "../tasks.js";
import { findingsOf, keepFindings, keptFindings } from "./findings.js";
import { reviewMessage } from "./message.js";
import { Practice } from "./practice.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Problem } from "../tasks.js" */
/** @import { Findings, Reply } from "./findings.js" */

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

  /** @param {OpenGame} game */
  constructor(game) {
    this.game = game;
  }

  /** Shows the kept findings, or else asks for them. */
  load() {
    this.findings = keptFindings(this.game);
    if (!this.findings) this.tasks.replace((signal) => this.#ask(signal));
    redraw();
  }

  close() {
    this.tasks.cancel();
    this.practice?.tasks.cancel();
    this.game.review = null;
  }

  download() {
    return this.tasks.replace(async (signal) => {
      if (this.#annotated.request !== this.#request()) await this.#ask(signal);
      savePgn(this.game, this.#annotated.pgn);
    });
  }

  #request() {
    return JSON.stringify([tagsOf(this.game), language()]);
  }

  /** @param {AbortSignal} signal */
  async #ask(signal) {
    const { game } = this;
    const request = this.#request();
    this.refusal = null;
    this.progress = 0;
    redraw();
    const members = { ...game.turn.game, tags: tagsOf(game) };
    /** @type {Reply} */
    const reply = await call("ai/game-review", members, signal, (name, data) => {
      if (name !== "progress") return name === "review" ? data : null;
      this.progress = data.done / (data.total || 1);
      redraw();
    });
    this.#annotated = { request, pgn: reply.pgn };
    this.progress = null;
    this.findings = findingsOf(game.turn.game, reply);
    keepFindings(game, this.findings);
  }

  /** The board is about to show another position. */
  onView() {
    this.practice?.tasks.cancel();
    this.practice = null;
    if (this.findings) this.refusal = null;
    this.isAtSummary = !this.findings;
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

  /** Says why a piece cannot be moved, in the title alone, since the user is reading the rest. */
  refusePiece() {
    const turn = this.practice?.board.movable;
    const whose =
      turn && (turn === "white" ? say("It is White's turn.") : say("It is Black's turn."));
    const title = whose ?? this.game.whyNoMove() ?? say("Close the review");
    this.game.showBriefly({ ...reviewMessage(this), title, tone: "doubtful" });
  }

  /** The index of the move in question, or -1 at the summary and at the start. */
  get index() {
    if (this.practice) return this.practice.index;
    return this.isAtSummary ? -1 : this.game.shownPlies.length - 1;
  }

  /** White's share of the winning chances after each move, from 0 to 100. */
  get chances() {
    return (this.findings?.plies ?? []).map(({ cp = 0, mate }, index) => {
      if (mate === undefined) return 100 / (1 + Math.exp(-STEEPNESS * cp));
      return (mate ? mate > 0 : moverOf(this.game.turn.plies[index]) === "white") ? 100 : 0;
    });
  }

  /**
   * The indices to step through: the user's faults if there are any, and else everyone's.
   * Inaccuracies count only where there is nothing worse.
   */
  get mistakes() {
    const { turn, saved, Kind } = this.game;
    const user = Kind.usersSide(saved);
    const plies = this.findings?.plies ?? [];
    const all = [...plies.keys()].filter((index) => plies[index].best);
    const own = all.filter((index) => moverOf(turn.plies[index]) === user);
    const faults = own.length ? own : all;
    const serious = faults.filter((index) => plies[index].verdict !== "inaccuracy");
    return serious.length ? serious : faults;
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
