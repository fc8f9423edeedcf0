/** The game on the board as it is played: its opponent, its turns, and its entry in storage. */

import { redraw } from "../redraw.js";
import { say } from "../say.js";
import { call, loadTurn } from "../service/api.js";
import {
  hasEnded,
  isAsPasted,
  isSameGame,
  keepAsStudy,
  latestOf,
  saveGame,
  usersSide,
} from "../storage/games.js";
import { ShownGame } from "./shown-game.js";
import { tagsAfterPlay } from "./tags.js";

/** @import { Colour, Message, Move, SavedGame, Turn } from "../types.js" */
/** @import { Opponent, Permissions } from "./opponent.js" */

export class OpenGame extends ShownGame {
  /** The move that the user has chosen for their next turn. @type {Move | null} */
  premove = null;
  #permissions;

  /** @param {SavedGame} saved @param {Turn} turn @param {(game: OpenGame) => Opponent} opponentIn */
  constructor(saved, turn, opponentIn) {
    super(turn, saved.annotations);
    this.saved = saved;
    /** Each tab faces its own way. */
    this.orientation = saved.orientation;
    const { transport, wording, permissions } = opponentIn(this);
    this.transport = transport;
    this.wording = wording;
    this.#permissions = permissions;
  }

  /** Whether the side to move is played on this device. */
  get isUsersTurn() {
    return !this.whyNot("turn");
  }

  get canClaimDraw() {
    return this.status.claims.some((claim) => claim.move === null);
  }

  get isAsPasted() {
    return isAsPasted(this.saved);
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

  /** Saves these members alone, and so undoes nothing of another tab's. @param {Partial<SavedGame>} changes */
  save(changes) {
    if (!this.saved.scratch) saveGame({ ...latestOf(this.saved), ...changes });
    this.saved = { ...this.saved, ...changes };
    redraw();
  }

  /** Lets play go on from a pasted game, which stays whole as another entry. */
  playOnInCopy() {
    this.#keepAsPasted();
    this.save({ played: Date.now(), tags: tagsAfterPlay(this.saved.tags) });
    this.show({ notice: null });
    this.transport.onTurn();
  }

  /** Calls a route with this game. @param {string} route @param {object} members @param {AbortSignal} signal */
  call(route, members, signal) {
    return call(route, { ...this.turn.game, ...members }, signal);
  }

  /**
   * Puts another game on a mode's own board.
   * @param {import("../types.js").Game & {moves?: string[] | string}} members
   * @param {AbortSignal} signal
   */
  async setUp(members, signal) {
    const turn = await loadTurn(members, signal);
    this.replaceTree(turn);
    this.notice = this.question = null;
    this.save({ game: turn.game, status: turn.status });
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
    if (isNew && this.isAsPasted) this.#keepAsPasted();
    this.#setTurn(turn);
    const annotations = this.saved.annotations && this.annotations;
    const settled = { unsent: undefined, provisional: undefined };
    this.save({ game, status, annotations, ...settled, ...news, ...changes });
    this.transport.onTurn();
  }

  /** Shows what other tabs have saved of this game. */
  followOtherTabs() {
    if (this.#isBehind()) return void this.#catchUp(null);
    this.#adopt(latestOf(this.saved));
    redraw();
  }

  #keepAsPasted() {
    keepAsStudy(latestOf(this.saved));
    this.save({ warnings: undefined, opponent: undefined, review: undefined });
  }

  /** Takes another tab's entry, with any notes that were made there. @param {SavedGame} saved */
  #adopt(saved) {
    const isEdited = JSON.stringify(saved.annotations) !== JSON.stringify(this.saved.annotations);
    this.saved = saved;
    if (!isEdited) return;
    const route = this.cursor?.route;
    this.replaceTree(this.turn, saved.annotations);
    if (route) this.goTo(this.root.at(route));
    else if (this.mode) this.loadCursor();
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
      this.#setTurn(turn);
      this.#adopt(saved);
      this.transport.onTurn();
      this.show({ notice });
    });
  }

  /** @param {Turn} turn */
  #setTurn(turn) {
    this.turnTasks.cancel();
    if (!isSameGame(turn.game, this.turn.game)) this.closeMode();
    this.followTurn(turn);
    this.pending = this.notice = this.failure = null;
    if (turn.status.over) this.question = null;
  }
}

/** @returns {Message} */
function otherTabNotice() {
  return {
    title: say("This game went on in another tab"),
    text: say("Here is its latest position."),
    tone: "warning",
  };
}
