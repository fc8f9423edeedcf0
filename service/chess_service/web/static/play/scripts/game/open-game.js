/** The game on the board: its turn, what the user is looking at, and its entry in storage. */

import { placementAfter, placementOf } from "../position.js";
import { redraw } from "../redraw.js";
import { say } from "../say.js";
import { call, loadTurn } from "../service/api.js";
import { hasEnded, isSameGame, latestOf, saveGame, usersSide } from "../storage/games.js";
import { sleep, Tasks } from "../tasks.js";
import { tagsAfterPlay } from "./tags.js";

/** @import { Problem } from "../tasks.js" */
/** @import { Action, Colour, Message, Move, SavedGame, Turn } from "../types.js" */
/** @import { Opponent, Permissions } from "./opponent.js" */

/**
 * @typedef {Partial<Pick<OpenGame, "pending" | "cursor" | "notice" | "question" | "failure">>} Shown
 *
 * @typedef {object} Mover What takes the user's moves from the board.
 * @property {(move: Move) => unknown} play
 * @property {(from: string, to: string) => unknown} explain Gets a move that was not on offer.
 *
 * @typedef {object} Mode Uses the board for something other than play, as the review does.
 * @property {() => Message} message
 * @property {() => Partial<import("../board/board.js").Options>} board What it changes of the board.
 * @property {() => Action[]} tools In place of the buttons for playing.
 * @property {Mover | null} mover
 * @property {() => void} refusePiece Says why a piece cannot be moved.
 * @property {() => void} onView The cursor is about to move.
 * @property {() => void} close
 */

const STANDARD_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
/** Long enough to read a refusal twice. Then the message that it hid comes back. */
const BRIEF_NOTICE_MS = 8000;

export class OpenGame {
  /** The user's move, shown already but not yet answered by the service. @type {Move | null} */
  pending = null;
  /** The move that the user has chosen for their next turn. @type {Move | null} */
  premove = null;
  /** How many plies are shown, while the user looks back. @type {number | null} */
  cursor = null;
  /** Stands in front of the usual message until the user or the game goes on. @type {Message | null} */
  notice = null;
  /** Stays until the user answers it, if only by moving, or the game ends. @type {Message | null} */
  question = null;
  /** A refused request, without which the game may be unable to go on. @type {Message | null} */
  failure = null;
  /** Null while the board is used for play. @type {Mode | null} */
  mode = null;
  #permissions;

  /** Cancelled when the position changes. */
  turnTasks = new Tasks((problem, retry) => this.#fail(problem, retry));
  /** Cancelled when another game is opened. */
  gameTasks = new Tasks((problem, retry) => this.#fail(problem, retry));

  /** @param {SavedGame} saved @param {Turn} turn @param {(game: OpenGame) => Opponent} opponentIn */
  constructor(saved, turn, opponentIn) {
    this.saved = saved;
    this.turn = turn;
    /** Each tab faces its own way. */
    this.orientation = saved.orientation;
    const { transport, wording, permissions } = opponentIn(this);
    this.transport = transport;
    this.wording = wording;
    this.#permissions = permissions;
  }

  get status() {
    return this.turn.status;
  }

  get isLookingBack() {
    return this.cursor !== null;
  }

  get shownPlies() {
    return this.turn.plies.slice(0, this.cursor ?? undefined);
  }

  get shownPosition() {
    const { pending, status, turn } = this;
    if (pending && !this.isLookingBack) {
      return { placement: placementAfter(pending, status.fen), lastMove: pending, check: null };
    }
    const ply = this.shownPlies.at(-1);
    const start = { fen: turn.game.start_fen ?? STANDARD_START, check_square: null };
    const { fen, check_square: check } = ply ?? (this.isLookingBack ? start : status);
    return { placement: placementOf(fen), lastMove: ply?.move ?? null, check };
  }

  /** Whether the side to move is played on this device. */
  get isUsersTurn() {
    return !this.whyNot("turn");
  }

  get canClaimDraw() {
    return this.status.claims.some((claim) => claim.move === null);
  }

  /** Whether it was pasted, and nothing has been played or taken back since. */
  get isAsPasted() {
    return Boolean(this.saved.imported) && this.saved.played === this.saved.started;
  }

  /** The user's move goes with its answer. An ending such as a resignation is taken back alone. */
  get pliesToTakeBack() {
    if (this.turn.game.ending) return 0;
    return usersSide(this.saved) === this.status.turn ? 2 : 1;
  }

  /** Takes the game up where it was left. */
  start() {
    this.transport.onOpen?.();
    this.transport.onTurn();
    const unsent = this.turn.legal_moves.find((move) => move.uci === this.saved.unsent);
    if (unsent) this.play(unsent);
    this.followOtherTabs();
  }

  closeMode() {
    this.mode?.close();
    this.mode = null;
  }

  close() {
    this.closeMode();
    this.turnTasks.cancel();
    this.gameTasks.cancel();
  }

  /** Changes what is shown, which is not saved. @param {Shown} changes */
  show(changes) {
    Object.assign(this, changes);
    redraw();
  }

  /** Saves these members alone, and so undoes nothing of another tab's. @param {Partial<SavedGame>} changes */
  save(changes) {
    saveGame({ ...latestOf(this.saved), ...changes });
    this.saved = { ...this.saved, ...changes };
    redraw();
  }

  /** Calls a route with this game. @param {string} route @param {object} members @param {AbortSignal} signal */
  call(route, members, signal) {
    return call(route, { ...this.turn.game, ...members }, signal);
  }

  /** Shows the position after so many plies. @param {number} plies */
  view(plies) {
    this.mode?.onView();
    this.show({ cursor: plies < this.turn.plies.length ? plies : null, notice: null });
  }

  /** @param {Colour} orientation */
  setOrientation(orientation) {
    this.orientation = orientation;
    this.save({ orientation });
  }

  /** @param {Move | null} move */
  setPremove(move) {
    this.premove = move;
    this.show({ notice: null });
  }

  /** Says why something will not be done. @param {string} text */
  refuse(text) {
    this.showBriefly({ title: say("That is not possible"), text, tone: "warning" });
  }

  /** @param {Message} notice */
  showBriefly(notice) {
    this.show({ notice });
    this.gameTasks.run(async (signal) => {
      await sleep(BRIEF_NOTICE_MS, signal);
      if (this.notice === notice) this.show({ notice: null });
    });
  }

  /** @param {string} title @param {string} text @param {Action} yes @param {string} no */
  confirm(title, text, yes, no) {
    const dismiss = () => this.show({ question: null, notice: null });
    const accept = () => {
      dismiss();
      yes.run();
    };
    const actions = [
      { ...yes, run: accept },
      { label: no, run: dismiss },
    ];
    this.show({ question: { title, text, actions }, notice: null });
  }

  /** Why the user may not do it now, if so. @param {keyof Permissions} action */
  whyNot(action) {
    return this.#permissions[action]();
  }

  /** Why the game can be neither played nor ended now, if so. */
  whyStopped() {
    if (hasEnded(this.saved)) return say("The game is over.");
    return this.pending && say("Your move is still on its way.");
  }

  /** Why the user cannot move now, if so. */
  whyNoMove() {
    if (this.isLookingBack) return say("You are looking at an earlier position.");
    return this.whyStopped() ?? this.whyNot("turn");
  }

  /** @param {Move} move One of the turn's legal moves. */
  play(move) {
    if (this.#isBehind()) return this.#catchUp(otherTabNotice());
    this.show({ pending: move, notice: null, question: null, failure: null });
    this.save({ unsent: move.uci });
    return this.turnTasks.replace((signal) => this.transport.send(move, signal));
  }

  /** @param {string} from @param {string} to */
  explain(from, to) {
    return this.turnTasks.run(async (signal) => {
      const move = await this.validate(this.turn, { from, to }, signal);
      if (move) this.play(move);
    });
  }

  /**
   * Gives the move if it is legal after all, and otherwise shows why it is not.
   * @param {Turn} turn
   * @param {{from: string, to: string}} squares
   * @param {AbortSignal} signal
   * @returns {Promise<Move | undefined>}
   */
  async validate({ game }, squares, signal) {
    const { move, reason } = await call("validate", { ...game, move: squares }, signal);
    if (move) return move;
    const title = say("That move is not allowed");
    this.show({ notice: { title, text: reason.message, squares: reason.squares, tone: "bad" } });
  }

  /**
   * Enters the turn that a route gives, such as the one after a take-back.
   * @param {string} route
   * @param {object} members
   * @param {Partial<SavedGame>} [changes] To save with it.
   */
  change(route, members, changes) {
    return this.turnTasks.replace(async (signal) => {
      const turn = await this.call(route, { ...members, plies: true }, signal);
      this.cursor = null;
      this.enterTurn(turn, changes);
    });
  }

  /** Goes on to `turn`, and saves it. @param {Turn} turn @param {Partial<SavedGame>} [changes] */
  enterTurn(turn, changes) {
    if (this.#isBehind(turn)) return void this.#catchUp(otherTabNotice());
    const { game, status } = turn;
    const isNew = !isSameGame(game, this.turn.game);
    const news = isNew && { played: Date.now(), tags: tagsAfterPlay(this.saved.tags) };
    this.#setTurn(turn);
    this.save({ game, status, unsent: undefined, provisional: undefined, ...news, ...changes });
    this.transport.onTurn();
  }

  /** Shows what other tabs have saved of this game. */
  followOtherTabs() {
    if (this.#isBehind()) return void this.#catchUp(null);
    this.saved = latestOf(this.saved);
    redraw();
  }

  /** Whether another tab has taken the game anywhere but to `goal`. @param {Turn} [goal] */
  #isBehind(goal = this.turn) {
    if (this.transport.isLive) return false;
    const { game } = latestOf(this.saved);
    return !isSameGame(game, this.saved.game) && !isSameGame(game, goal.game);
  }

  /** @param {Message | null} notice */
  #catchUp(notice) {
    return this.turnTasks.replace(async (signal) => {
      const saved = latestOf(this.saved);
      const turn = await loadTurn(saved.game, signal);
      this.saved = saved;
      this.#setTurn(turn);
      this.transport.onTurn();
      this.show({ notice });
    });
  }

  /** @param {Turn} turn */
  #setTurn(turn) {
    this.turnTasks.cancel();
    if (!isSameGame(turn.game, this.turn.game)) this.closeMode();
    this.turn = turn;
    this.pending = this.notice = this.failure = null;
    if (turn.status.over) this.question = null;
    if (this.cursor !== null && this.cursor >= turn.plies.length) this.cursor = null;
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
function otherTabNotice() {
  return {
    title: say("This game went on in another tab"),
    text: say("Here is its latest position."),
    tone: "warning",
  };
}
