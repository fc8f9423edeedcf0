/**
 * What the user sees of a game: one tree, a cursor in it, and what is said about it. The game's own
 * moves always start the main line. All else in the tree is somebody's notes on them.
 */

import { placementAfter, placementOf, plyOf, START_FEN } from "../position.js";
import { redraw } from "../redraw.js";
import { say } from "../say.js";
import { call, loadTurn } from "../service/api.js";
import { sleep, Tasks } from "../tasks.js";
import { lineOf, treeOf } from "./tree.js";

/** @import { Problem } from "../tasks.js" */
/** @import { Action, Annotations, Game, Message, Move, Ply, Turn } from "../types.js" */
/** @import { Mode } from "./mode.js" */
/** @import { Node } from "./tree.js" */
/** @typedef {Partial<Pick<ShownGame, "pending" | "cursor" | "notice" | "question" | "failure">>} Shown */

/** Long enough to read a refusal twice. Then the message that it hid comes back. */
const BRIEF_NOTICE_MS = 8000;
/** A pass, which a variation of a PGN may have to show a threat. */
export const NULL_MOVE = "0000";

export class ShownGame {
  /** The user's move in the game, shown already but not yet answered. @type {Move | null} */
  pending = null;
  /** The same for a move that is being explored at the cursor. @type {Move | null} */
  tried = null;
  /** Null while the board follows the game's latest move. @type {Node | null} */
  cursor = null;
  /** Stands in front of the usual message until the user or the game goes on. @type {Message | null} */
  notice = null;
  /** Stays until the user answers it, if only by moving, or the game ends. @type {Message | null} */
  question = null;
  /** A refused request, without which the game may be unable to go on. @type {Message | null} */
  failure = null;
  /** Null while the board is used for play. @type {Mode | null} */
  mode = null;
  /** Grows with every change of the tree. */
  revision = 0;

  /** Cancelled when the cursor is moved. */
  cursorTasks = new Tasks((problem) => {
    this.tried = null;
    this.refuse(problem.message);
  });
  /** Cancelled when the game's position changes. */
  turnTasks = new Tasks((problem, retry) => this.#fail(problem, retry));
  /** Cancelled when another game is opened. */
  gameTasks = new Tasks((problem, retry) => this.#fail(problem, retry));

  /** @param {Turn} turn @param {Annotations} [annotations] */
  constructor(turn, annotations) {
    this.turn = turn;
    this.root = treeOf(this.startFen, annotations?.tree, annotations?.comment);
    /** The game's last move. */
    this.tip = this.root;
    this.followTurn(turn);
  }

  get status() {
    return this.turn.status;
  }

  get startFen() {
    const { game, plies, status } = this.turn;
    return plies.length ? (game.start_fen ?? START_FEN) : status.fen;
  }

  /** What is on the board. */
  get node() {
    return this.cursor ?? this.tip;
  }

  get isLookingBack() {
    return this.cursor !== null;
  }

  /** How many of the moves that lead to the cursor were played in the game. */
  get pliesInGame() {
    const played = this.tip.path;
    return this.node.path.filter((node, index) => node === played[index]).length;
  }

  get isInVariation() {
    return this.pliesInGame < this.node.count - this.root.count;
  }

  get shownPlies() {
    return this.node.path.flatMap((node) => node.ply ?? []);
  }

  /** The move that is on the board before the service has answered it. */
  get unanswered() {
    return this.tried ?? (this.isLookingBack ? null : this.pending);
  }

  get shownFen() {
    return this.node.ply?.fen ?? this.startFen;
  }

  get shownPosition() {
    const { ply, turn } = this.node;
    const fen = this.shownFen;
    const move = this.unanswered;
    if (move) return { placement: placementAfter(move, fen), lastMove: move, check: null };
    const check = (ply ?? turn?.status)?.check_square ?? null;
    const lastMove = ply && ply.move.uci !== NULL_MOVE ? ply.move : null;
    return { placement: placementOf(fen), lastMove, check };
  }

  /** The board's options that let the side to move at the cursor move. */
  get movesOnShow() {
    const { turn } = this.node;
    if (!turn || turn.status.over || this.tried) return { movable: null, moves: [] };
    return { movable: turn.status.turn, moves: turn.legal_moves };
  }

  /** Undefined if the tree holds the game's moves and no more. @returns {Annotations | undefined} */
  get annotations() {
    const { root, tip } = this;
    const isBare = (/** @type {Node} */ node) => !node.hasNotes && node.siblings.length === 1;
    if (!tip.children.length && [root, ...tip.path].every(isBare)) return undefined;
    return { tree: lineOf(root.children[0]), comment: root.notes.comment };
  }

  /** The members that make the service write the whole tree as PGN. */
  get record() {
    const { annotations, root, tip, turn } = this;
    if (!annotations) return turn.game;
    const { tree, comment } = annotations;
    const start = this.gameAt(root);
    if (tip === root && tree.length) return { ...start, tree, comment };
    // What goes on from the last move was not played, so it becomes a variation that repeats that move.
    const sequel = tree.splice(turn.plies.length);
    const last = tree.at(-1);
    if (last && sequel.length) {
      last.variations = [...(last.variations ?? []), [{ uci: tip.uci, san: tip.san }, ...sequel]];
    }
    return { ...start, tree, comment, ending: turn.game.ending };
  }

  /** The service plays no null move, so its game starts after the last one. @param {Node} node @returns {Game} */
  gameAt({ path }) {
    const { variant, draw_rules } = this.turn.game;
    const pass = path.findLastIndex((node) => node.uci === NULL_MOVE);
    const fen = path[pass]?.ply?.fen ?? this.startFen;
    const history = path.slice(pass + 1).map((node) => node.uci);
    return { variant, draw_rules, ...(history.length ? { start_fen: fen, history } : { fen }) };
  }

  /** Changes what is shown, which is not saved. @param {Shown} changes */
  show(changes) {
    Object.assign(this, changes);
    redraw();
  }

  /** Shows the position after so many of the game's moves. @param {number} plies */
  view(plies) {
    return this.goTo(plies > 0 ? (this.tip.path[plies - 1] ?? this.tip) : this.root);
  }

  /** @param {Node} node */
  goTo(node) {
    this.mode?.onView?.();
    this.tried = null;
    return this.cursorTasks.replace(async (signal) => {
      if (node.parent && !node.ply) await this.#replay(node.end, signal);
      this.#point(node);
      if (this.mode) await this.#load(node, signal);
    });
  }

  /** Gets the turn at the cursor, which play has no need of. */
  loadCursor() {
    return this.cursorTasks.run((signal) => this.#load(this.node, signal));
  }

  /**
   * Plays a move at the cursor, in the tree and not in the game.
   * @param {Move | string} move A string is UCI, and is shown only once the service has answered.
   * @returns {Promise<Node | undefined>} Nothing, if it was refused or the cursor has been moved.
   */
  async explore(move) {
    const parent = this.node;
    const uci = typeof move === "string" ? move : move.uci;
    let played;
    this.tried = typeof move === "string" ? null : move;
    this.show({ notice: null, question: null });
    await this.cursorTasks.replace(async (signal) => {
      const known = parent.children.find((child) => child.uci === uci);
      /** @type {Turn} */
      const turn =
        known?.turn ?? (await call("move", { ...this.gameAt(parent), move: uci }, signal));
      played = parent.play(known?.ply ?? plyOf(turn.status));
      played.turn = turn;
      this.tried = null;
      this.revision++;
      this.#point(played);
    });
    return played;
  }

  /** Takes a move that is not the game's out of the tree, with all that follows. @param {Node} node */
  remove(node) {
    const isOnBoard = this.node.path.includes(node);
    node.remove();
    this.revision++;
    if (isOnBoard && node.parent) this.#point(node.parent);
    if (this.mode) this.loadCursor();
    redraw();
  }

  /** Makes the moves of `turn` the main line. Those taken back stay if they hold notes. @param {Turn} turn */
  followTurn(turn) {
    const before = this.tip;
    this.turn = turn;
    this.tip = this.root;
    for (const ply of turn.plies) {
      this.tip = this.tip.play(ply);
      this.tip.promote();
    }
    // After a resignation the position can still be explored, so it needs a turn without the ending.
    if (!turn.game.ending) this.tip.turn = turn;
    const played = new Set([this.root, ...this.tip.path]);
    for (const node of before.path.reverse()) {
      if (played.has(node) || node.hasNotes || node.children.length) break;
      node.remove();
      if (this.cursor === node) this.cursor = null;
    }
    if (this.cursor === this.tip) this.cursor = null;
    this.revision++;
  }

  /** Builds the tree anew, with the cursor at the game's end. @param {Turn} turn @param {Annotations} [annotations] */
  replaceTree(turn, annotations) {
    this.cursorTasks.cancel();
    this.turn = turn;
    this.root = this.tip = treeOf(this.startFen, annotations?.tree, annotations?.comment);
    this.cursor = this.tried = null;
    this.followTurn(turn);
  }

  closeMode() {
    this.mode?.close?.();
    this.mode = this.tried = null;
    this.cursorTasks.cancel();
  }

  close() {
    this.closeMode();
    this.turnTasks.cancel();
    this.gameTasks.cancel();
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

  /** @param {Node} node */
  #point(node) {
    this.show({ cursor: node === this.tip ? null : node, notice: null });
  }

  /** @param {Node} node @param {AbortSignal} signal */
  async #load(node, signal) {
    if (node.turn) return;
    node.turn = await call("legal-moves", this.gameAt(node), signal);
    redraw();
  }

  /** Gives every move up to `last` its ply. @param {Node} last @param {AbortSignal} signal */
  async #replay(last, signal) {
    const { parent, path } = last;
    if (!parent || last.ply) return;
    if (last.uci === NULL_MOVE) {
      await this.#replay(parent, signal);
      last.ply = passIn(parent.ply?.fen ?? this.startFen);
      return;
    }
    const pass = path.findLast((node) => node.uci === NULL_MOVE);
    if (pass) await this.#replay(pass, signal);
    const { plies } = await loadTurn(this.gameAt(last), signal);
    path.slice(-plies.length).forEach((node, index) => {
      node.ply ??= plies[index];
    });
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

/** @param {string} fen @returns {Ply} */
function passIn(fen) {
  const [board, side, castling, , clock, number] = fen.split(" ");
  const next = side === "w" ? ["b", number] : ["w", Number(number) + 1];
  const move = { from: "", to: "", uci: NULL_MOVE, san: "--", piece: "k" };
  return {
    move,
    fen: [board, next[0], castling, "-", clock, next[1]].join(" "),
    check_square: null,
  };
}
