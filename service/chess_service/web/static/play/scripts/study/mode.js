/** The study as a mode of the board: both sides move, and every new move is kept in the tree. */

import { byId, setAttributes } from "../dom.js";
import { shapesOf } from "../game/notes.js";
import { openNewGame } from "../new-game/dialog.js";
import { arrowOf } from "../position.js";
import { say } from "../say.js";
import { KINDS } from "../session/kinds.js";
import { canReview, leaveMode, openMode } from "../session/modes.js";
import { preferences } from "../storage/preferences.js";
import { whoseTurn, whyOver } from "../words.js";
import { openEditor } from "./edit.js";
import { Engine, whyNoEngine } from "./engine.js";
import { copyToScoreSheet, saveTree } from "./saving.js";
import { drawStudy, removeStudy } from "./view.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action, Move } from "../types.js" */

/** @param {OpenGame} game @param {number[]} [place] */
export async function open(game, place) {
  if (place) await game.goTo(game.root.at(place));
  return new Study(game);
}

class Study {
  mover = this;
  #engine = new Engine();
  #game;

  /** @param {OpenGame} game */
  constructor(game) {
    this.#game = game;
  }

  get place() {
    return this.#game.node.route;
  }

  /** The card is out of sight until something else has to be said. */
  message() {
    return { title: say("Study") };
  }

  draw() {
    const { node, notice, question, failure, wording } = this.#game;
    const isLive = preferences().engine && !node.turn?.status.over;
    this.#engine.follow(isLive ? node.turn : null);
    setAttributes(byId("game"), {
      "data-quiet": !(notice ?? question ?? failure ?? wording.question?.()),
    });
    drawStudy(node, this.#engine.insight, (move) => this.play(move));
  }

  close() {
    this.#engine.stop();
    setAttributes(byId("game"), { "data-quiet": false });
    removeStudy();
  }

  board() {
    const { node, tried, notice, movesOnShow } = this.#game;
    if (tried) return movesOnShow;
    const drawn = shapesOf(node.notes);
    const best = this.#engine.insight?.lines[0]?.move;
    const forks = node.children.length > 1 ? node.children : [];
    const arrows = [
      ...forks.filter(({ san }) => san !== "--").map(({ uci }) => arrowOf(uci, "fork")),
      ...drawn.arrows,
      ...(best ? [arrowOf(best.uci, "engine")] : []),
    ];
    const marks = { flagged: notice?.squares ?? [], drawn: drawn.squares };
    return { ...movesOnShow, arrows, marks };
  }

  /** @returns {Action[]} */
  tools() {
    const game = this.#game;
    const { turn } = game.node;
    const { orientation, saved, root, tip } = game;
    const refusal = whyNoEngine(game.turn.game);
    const here = { fen: game.shownFen, orientation };
    /** @type {Action[]} */
    const actions = [
      { icon: "coach", label: say("Edit the move"), run: () => openEditor(game) },
      {
        icon: "computer",
        label: say("Play from here"),
        idle: !turn,
        refusal: turn?.status.over ? whyOver(turn.status) : refusal,
        run: () => turn && openNewGame("computer", { side: turn.status.turn }, turn.game),
      },
      { icon: "setup", label: say("Set up a position"), run: () => openMode("setup", here) },
    ];
    if (canReview(game) || tip === root || refusal) {
      const idle = !root.children.length;
      actions.push({ icon: "graph", label: say("Review"), refusal, idle, run: () => review(game) });
    }
    if (KINDS[saved.kind].mode) return actions;
    return [{ icon: "close", label: say("Close the study"), run: leaveMode }, ...actions];
  }

  /** @param {Move} move */
  async play(move) {
    if (await this.#game.explore(move)) saveTree(this.#game);
  }

  /** @param {string} from @param {string} to */
  explain(from, to) {
    const game = this.#game;
    return game.cursorTasks.run(async (signal) => {
      const move = game.node.turn && (await game.validate(game.node.turn, { from, to }, signal));
      if (move) this.play(move);
    });
  }

  refusePiece() {
    const { node, tried } = this.#game;
    const status = node.turn?.status;
    if (status && !tried) this.#game.refuse(status.over ? whyOver(status) : whoseTurn(status.turn));
  }
}

/** Moves that were tried before any was played are reviewed in a copy. @param {OpenGame} game */
function review(game) {
  if (canReview(game)) return openMode("review");
  return game.gameTasks.run(async (signal) => {
    await saveTree(await copyToScoreSheet(game, signal));
    await openMode("review");
  });
}
