/** The game on the board: its turn, what the user is looking at, and its entry in storage. */

import { redraw } from "../page.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { isSameGame, savedGame, saveGame } from "../storage/games.js";
import { pause, Tasks } from "../tasks.js";
import { tagsAfterPlay } from "./tags.js";

/** @import { Opponent } from "../opponents/opponent.js" */
/** @import { Problem } from "../tasks.js" */
/** @import { Colour, Message, Move, SavedGame, Turn } from "../types.js" */

/** @typedef {Partial<Pick<OpenGame, "pending" | "viewing" | "notice" | "question" | "failure">>} Shown */

/** Long enough to read a refusal twice. Then the message that it hid comes back. */
const REFUSAL_MS = 8000;

export class OpenGame {
  /** The user's move, shown already but not yet answered by the service. @type {Move | null} */
  pending = null;
  /** How many plies are shown, while the user looks back. @type {number | null} */
  viewing = null;
  /** Stands in front of the usual message until the user or the game goes on. @type {Message | null} */
  notice = null;
  /** Stays until the user answers it, if only by moving, or the game ends. @type {Message | null} */
  question = null;
  /** A refused request, without which the game may be unable to go on. @type {Message | null} */
  failure = null;
  /** Set while the user is in the game's review. @type {import("../review/review.js").Review | null} */
  review = null;

  /** Cancelled when the position changes. */
  turnTasks = new Tasks((problem, retry) => this.#fail(problem, retry));
  /** Cancelled when another game is opened. */
  gameTasks = new Tasks((problem, retry) => this.#fail(problem, retry));

  /** @param {SavedGame} saved @param {Turn} turn @param {typeof Opponent} Kind */
  constructor(saved, turn, Kind) {
    this.saved = saved;
    this.turn = turn;
    /** Each tab faces its own way. */
    this.orientation = saved.orientation;
    this.Kind = Kind;
    this.opponent = new Kind(this);
  }

  get status() {
    return this.turn.status;
  }

  get shownPlies() {
    return this.turn.plies.slice(0, this.viewing ?? undefined);
  }

  /** Whether the side to move is played on this device. */
  get isUsersTurn() {
    return this.opponent.userPlays(this.status.turn);
  }

  /** Whether it was pasted, and nothing has been played or taken back since. */
  get isAsPasted() {
    return Boolean(this.saved.imported) && this.saved.played === this.saved.started;
  }

  /** Takes the game up where it was left. */
  start() {
    this.opponent.onOpen();
    this.opponent.onTurn();
    const unsent = this.turn.legal_moves.find((move) => move.uci === this.saved.unsent);
    if (unsent) this.play(unsent);
    this.followOtherTabs();
  }

  close() {
    this.review?.close();
    this.turnTasks.cancel();
    this.gameTasks.cancel();
  }

  /** Changes what is shown, which is not saved. @param {Shown} changes */
  show(changes) {
    Object.assign(this, changes);
    redraw();
  }

  /** Saves these members alone, and so undoes nothing of another tab's. @param {Partial<SavedGame>} changes */
  keep(changes) {
    saveGame({ ...(savedGame(this.saved.id) ?? this.saved), ...changes });
    this.saved = { ...this.saved, ...changes };
    redraw();
  }

  /** Calls a route with this game. @param {string} route @param {object} members @param {AbortSignal} signal */
  ask(route, members, signal) {
    return call(route, { ...this.turn.game, ...members }, signal);
  }

  /** Shows the position after so many plies. @param {number} plies */
  view(plies) {
    this.review?.onView();
    this.show({ viewing: plies < this.turn.plies.length ? plies : null, notice: null });
  }

  /** @param {Colour} orientation */
  face(orientation) {
    this.orientation = orientation;
    this.keep({ orientation });
  }

  /** Says why something will not be done. @param {string} text */
  refuse(text) {
    this.showBriefly({ title: say("That is not possible"), text, tone: "doubtful" });
  }

  /** @param {Message} notice */
  showBriefly(notice) {
    this.show({ notice });
    this.gameTasks.run(async (signal) => {
      await pause(REFUSAL_MS, signal);
      if (this.notice === notice) this.show({ notice: null });
    });
  }

  /** Why the game can be neither played nor ended now, if so. */
  whyStopped() {
    if (this.status.over) return say("The game is over.");
    return this.pending && say("Your move is still on its way.");
  }

  /** Why the user cannot move now, if so. */
  whyNoMove() {
    if (this.viewing !== null) return say("You are looking at an earlier position.");
    return this.whyStopped() ?? (this.isUsersTurn ? null : this.opponent.whyWait());
  }

  /** @param {Move} move One of the turn's legal moves. */
  play(move) {
    if (this.#isBehind()) return this.#catchUp(overtaken());
    this.show({ pending: move, notice: null, question: null, failure: null });
    this.keep({ unsent: move.uci });
    return this.turnTasks.replace((signal) => this.opponent.send(move, signal));
  }

  /** Asks why a move is not among the legal ones, and shows the answer. @param {string} from @param {string} to */
  explain(from, to) {
    return this.turnTasks.run(async (signal) => {
      const { move, reason } = await this.ask("validate", { move: { from, to } }, signal);
      if (move) return this.play(move);
      const { message: text, squares } = reason;
      this.show({ notice: { title: say("That move is not allowed"), text, squares, tone: "bad" } });
    });
  }

  /**
   * Enters the turn that a route gives, such as the one after a take-back.
   * @param {string} route
   * @param {object} members
   * @param {Partial<SavedGame>} [changes] To save with it.
   */
  change(route, members, changes) {
    return this.turnTasks.replace(async (signal) => {
      const turn = await this.ask(route, { ...members, plies: true }, signal);
      this.viewing = null;
      this.enter(turn, changes);
    });
  }

  /** Goes on to `turn`, and saves it. @param {Turn} turn @param {Partial<SavedGame>} [changes] */
  enter(turn, changes) {
    if (this.#isBehind(turn)) return void this.#catchUp(overtaken());
    const { game, status } = turn;
    const isNew = !isSameGame(game, this.turn.game);
    const news = isNew && { played: Date.now(), tags: tagsAfterPlay(this.saved.tags) };
    this.#setTurn(turn);
    this.keep({ game, status, unsent: undefined, provisional: undefined, ...news, ...changes });
    this.opponent.onTurn();
  }

  /** Shows what other tabs have saved of this game. */
  followOtherTabs() {
    if (this.#isBehind()) return void this.#catchUp(null);
    this.saved = savedGame(this.saved.id) ?? this.saved;
    redraw();
  }

  /** Whether another tab has taken the game anywhere but to `goal`. @param {Turn} [goal] */
  #isBehind(goal = this.turn) {
    if (this.Kind.isLive) return false;
    const { game } = savedGame(this.saved.id) ?? this.saved;
    return !isSameGame(game, this.saved.game) && !isSameGame(game, goal.game);
  }

  /** @param {Message | null} notice */
  #catchUp(notice) {
    return this.turnTasks.replace(async (signal) => {
      const saved = savedGame(this.saved.id) ?? this.saved;
      const turn = await this.Kind.load(saved, signal);
      this.saved = saved;
      this.#setTurn(turn);
      this.opponent.onTurn();
      this.show({ notice });
    });
  }

  /** @param {Turn} turn */
  #setTurn(turn) {
    this.turnTasks.cancel();
    if (!isSameGame(turn.game, this.turn.game)) this.review?.close();
    this.turn = turn;
    this.pending = this.notice = this.failure = null;
    if (turn.status.over) this.question = null;
    if (this.viewing !== null && this.viewing >= turn.plies.length) this.viewing = null;
  }

  /** @param {Problem} problem @param {() => void} retry */
  #fail(problem, retry) {
    const failure = failureOf(problem, () => {
      this.show({ failure: null, notice: null });
      retry();
    });
    this.show({ failure, notice: null });
  }
}

/** @param {Problem} problem @param {() => void} retry @returns {Message} */
export function failureOf(problem, retry) {
  const actions = [{ label: say("Try again"), run: retry }];
  return { title: say("That did not work"), text: problem.message, tone: "bad", actions };
}

/** @returns {Message} */
function overtaken() {
  return {
    title: say("This game went on in another tab"),
    text: say("Here is its latest position."),
    tone: "doubtful",
  };
}
