/**
 * All that differs between the kinds of opponent. The rest of the page asks these methods, and never
 * which kind it has. The static ones need no open game. What is here suits a game that lives in this
 * browser, with the user on one side.
 */

import { NAME_TAG } from "../game/tags.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { preferences } from "../storage/preferences.js";
import { colourName, toMove } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action, Colour, Message, Move, SavedGame, Turn } from "../types.js" */

/**
 * @typedef {object} Offer A kind of opponent in the dialog for a new game.
 * @property {import("../icons.js").IconName} icon
 * @property {string} label
 * @property {string} about
 * @property {string} [insteadOf] The kind whose place it takes.
 * @property {Child[]} fields
 * @property {(form: FormData, turn: Turn, signal: AbortSignal) => Promise<Partial<SavedGame>>} choices
 *
 * @typedef {object} Player
 * @property {string} label What the page calls them.
 * @property {string} [name] Who they really are, for a PGN.
 * @property {string} [about]
 * @property {boolean} [fixed] Whether the user has no say in the name.
 */

/** Time to see one's own move land, before the computer answers or the board turns. */
export const BEAT_MS = 400;

export class Opponent {
  /** Whether the service keeps the game, so that tabs follow the service and not each other. */
  static isLive = false;

  /** The move that the user has chosen for their next turn. @type {Move | null} */
  premove = null;

  /** Null if no game can be started with it. @returns {Offer | null} */
  static offer() {
    return null;
  }

  /** @param {SavedGame} saved @param {AbortSignal} signal @returns {Promise<Turn>} */
  static load(saved, signal) {
    return call("legal-moves", { ...saved.game, plies: true }, signal);
  }

  /**
   * Saves and gives the game as it is now, if it has gone on while it was not open.
   * @param {SavedGame} _saved
   * @param {AbortSignal} _signal
   * @returns {Promise<SavedGame | null>}
   */
  static async refresh(_saved, _signal) {
    return null;
  }

  /** The query that opens the game. @param {SavedGame} saved */
  static address({ id }) {
    return `?id=${id}`;
  }

  /** Null if neither side is more the user's than the other. @param {SavedGame} saved @returns {Colour | null} */
  static usersSide(saved) {
    return saved.side;
  }

  /** @param {SavedGame} saved @param {Colour} colour @returns {Player} */
  static player({ side, tags }, colour) {
    const name = tags[NAME_TAG[colour]] ?? (colour === side ? preferences().name : "");
    return { name, label: name || (colour === side ? say("You") : say("Your friend")) };
  }

  /** @param {OpenGame} game */
  constructor(game) {
    this.game = game;
  }

  /** Starts what lasts as long as the game is open, in `game.gameTasks`. */
  onOpen() {}

  /** Starts what the turn needs that is not up to the user, in `game.turnTasks`. */
  onTurn() {}

  /** @param {Colour} colour */
  userPlays(colour) {
    return colour === this.game.saved.side;
  }

  /** Makes the user's move, and enters the next turn. @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    this.game.enter(await this.turnAfter(move, signal));
  }

  /** @param {Move} move @param {AbortSignal} signal @returns {Promise<Turn>} */
  turnAfter(move, signal) {
    return this.game.ask("move", { move: move.uci, plies: true }, signal);
  }

  /** What may be chosen as a premove, or null if this is no time for one. @returns {Move[] | null} */
  premoves() {
    return null;
  }

  /** @param {Move | null} move */
  setPremove(move) {
    this.premove = move;
    this.game.show({ notice: null });
  }

  /** @param {Colour} _colour @returns {HTMLElement | null} */
  clockFace(_colour) {
    return null;
  }

  /** What should call the user back from another tab. @returns {string | null} */
  tabTitle() {
    return null;
  }

  /** What to tell the user while the game runs. @returns {Message} */
  message() {
    return { title: toMove(this.game.status.turn), king: this.game.status.turn };
  }

  /** @param {Message} result @returns {Message} */
  messageAtEnd(result) {
    return result;
  }

  /** Buttons that only this kind has. @returns {Action[]} */
  actions() {
    return [];
  }

  /** Why the user cannot move on the other side's turn. */
  whyWait() {
    return say("It is your friend's turn.");
  }

  /** Why the user cannot move a piece of the side that is not to move. */
  whyNotThatPiece() {
    const side = colourName(this.game.status.turn);
    return say("That piece is your opponent's. You play {side}.", { side });
  }

  /** @returns {string | null} */
  whyNoHint() {
    return this.game.whyNoMove();
  }

  /** @returns {string | null} */
  whyNoDraw() {
    return this.game.whyStopped();
  }

  /** @returns {string | null} */
  whyNoResigning() {
    return this.game.whyStopped();
  }

  /** @returns {string | null} */
  whyNoNames() {
    return null;
  }

  /** @returns {string | null} */
  whyNoBranch() {
    return null;
  }

  /** How "Play on from here" goes on. @returns {Partial<SavedGame> & {kind: string}} */
  branchChoices() {
    return { kind: "same-device" };
  }

  /** @returns {string | null} */
  whyNoTakeBack() {
    const { pending, turn } = this.game;
    if (pending) return this.game.whyStopped();
    if (this.pliesToTakeBack() <= turn.plies.length) return null;
    return say("There is no move of yours to take back.");
  }

  /** An ending such as a resignation is taken back alone. @returns {number} */
  pliesToTakeBack() {
    return this.game.turn.game.ending ? 0 : 1;
  }

  takeBack() {
    this.changeTurn("undo", { count: this.pliesToTakeBack() });
  }

  /** Offers a draw, where none can be claimed. */
  offerDraw() {}

  /** Whether the user's offer of a draw stands. @returns {boolean | undefined} */
  isOfferingDraw() {
    return undefined;
  }

  /** Asks before it resigns. */
  resign() {
    const yes = { label: say("Yes, resign"), run: () => this.end("resign", this.game.saved.side) };
    this.confirm(say("Resign?"), say("This ends the game."), yes, say("Keep playing"));
  }

  /** @param {"resign" | "agree_draw" | "claim_draw"} action @param {Colour} [by] */
  end(action, by) {
    this.changeTurn("end", { action, by });
  }

  /** Changes the game other than by a move. @param {string} route @param {object} members */
  changeTurn(route, members) {
    this.game.change(route, members);
  }

  /** @param {string} title @param {string} text @param {Action} yes @param {string} no */
  confirm(title, text, yes, no) {
    const dismiss = () => this.game.show({ question: null, notice: null });
    const accept = () => {
      dismiss();
      yes.run();
    };
    const actions = [
      { ...yes, run: accept },
      { label: no, run: dismiss },
    ];
    this.game.show({ question: { title, text, actions }, notice: null });
  }
}
