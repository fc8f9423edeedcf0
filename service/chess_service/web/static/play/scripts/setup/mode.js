/** Setting up a position by placing pieces, to play or to study it. */

import { button, byId, element, setAttributes, setText } from "../dom.js";
import { icon } from "../icons.js";
import { openNewGame } from "../new-game/dialog.js";
import { fromFen } from "../new-game/start.js";
import { opposite, START_FEN } from "../position.js";
import { say } from "../say.js";
import { leaveMode } from "../session/modes.js";
import { startGame } from "../session/navigation.js";
import { Tasks } from "../tasks.js";
import { Dialog } from "../widgets/dialog.js";
import { checkbox } from "../widgets/fields.js";
import { pieceName, toMove, whyOver } from "../words.js";
import { Position } from "./position.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Action, Colour, Turn } from "../types.js" */

const EMPTY_FEN = "8/8/8/8/8/8/8/8 w - - 0 1";
const HAND = "hand";
const ERASER = "";
/** What a tap on the board can do, in the order of the buttons. */
const BRUSHES = [
  HAND,
  "wk",
  "wq",
  "wr",
  "wb",
  "wn",
  "wp",
  ERASER,
  "bk",
  "bq",
  "br",
  "bb",
  "bn",
  "bp",
];

/** @type {Record<string, () => string>} */
const RIGHTS = {
  K: () => say("White may castle kingside"),
  Q: () => say("White may castle queenside"),
  k: () => say("Black may castle kingside"),
  q: () => say("Black may castle queenside"),
};

/** @param {OpenGame} game @param {{fen: string, orientation: Colour}} [place] */
export function open(game, place) {
  if (place) game.setOrientation(place.orientation);
  return new Setup(game, new Position(place?.fen ?? START_FEN));
}

class Setup {
  /** @type {import("../game/mode.js").Mode["hides"]} */
  hides = ["players", "moves", "steps"];
  mover = {
    play() {},
    /** @param {string} from @param {string} to */
    explain: (from, to) => this.#change(() => this.#position.move(from, to)),
  };
  #game;
  #position;
  #brush = HAND;
  #tasks = new Tasks((problem) => this.#game.refuse(problem.message));
  #brushes = BRUSHES.map((brush) => this.#brushButton(brush));
  #turn = button({ class: "button" }, () => this.#passTurn());
  #castling = button({ class: "button" }, () => this.#openCastling(), say("Castling"));
  #card = element(
    "section",
    { id: "setup", class: "card", "aria-label": say("Set up a position") },
    element("div", { class: "brushes" }, ...this.#brushes),
    element("div", { class: "settings" }, this.#turn, this.#castling, this.#restartButton()),
  );

  /** @param {OpenGame} game @param {Position} position */
  constructor(game, position) {
    this.#game = game;
    this.#position = position;
  }

  get place() {
    return { fen: this.#position.fen, orientation: this.#game.orientation };
  }

  message() {
    const play = () => this.#use((turn) => this.#play(turn));
    const { orientation } = this.#game;
    const study = () => this.#use((turn) => startGame(turn, { kind: "study", orientation }));
    const actions = [
      { label: say("Play from here"), run: play },
      { label: say("Study"), run: study },
    ];
    return { title: say("Pick a piece, then tap its squares"), actions };
  }

  /** @returns {Action[]} */
  tools() {
    return [
      { icon: "close", label: say("Close"), run: leaveMode },
      { icon: "bin", label: say("Clear the board"), run: () => this.#reset(EMPTY_FEN) },
    ];
  }

  /** @returns {Partial<import("../board/board.js").Options>} */
  board() {
    const placement = new Map(this.#position.placement);
    if (this.#brush === HAND) return { placement, movable: "both" };
    return { placement, onSquare: (at) => this.#change(() => this.#position.put(at, this.#brush)) };
  }

  refusePiece() {}

  draw() {
    if (!this.#card.isConnected) byId("message").before(this.#card);
    this.#brushes.forEach((each, index) => {
      setAttributes(each, { "aria-pressed": String(BRUSHES[index] === this.#brush) });
    });
    setText(this.#turn, toMove(this.#position.turn));
    this.#turn.dataset.colour = this.#position.turn;
    this.#castling.disabled = !this.#position.possibleRights.length;
  }

  close() {
    this.#tasks.cancel();
    this.#card.remove();
  }

  /** @param {() => unknown} edit */
  #change(edit) {
    edit();
    this.#tasks.cancel();
    this.#game.show({ notice: null });
  }

  /** @param {string} fen */
  #reset(fen) {
    this.#position = new Position(fen);
    this.#change(() => {});
  }

  #passTurn() {
    this.#change(() => {
      this.#position.turn = opposite(this.#position.turn);
    });
  }

  /** @param {string} brush */
  #brushButton(brush) {
    const pick = () =>
      this.#change(() => {
        this.#brush = brush;
      });
    if (brush === HAND) return iconButton("move", say("Move pieces"), pick);
    if (brush === ERASER) return iconButton("eraser", say("Remove pieces"), pick);
    const figure = element("span", { class: "figure tile", "data-piece": brush });
    return button({ "aria-label": pieceName(brush) }, pick, figure);
  }

  #restartButton() {
    const made = iconButton("undo", say("Starting position"), () => this.#reset(START_FEN));
    return setAttributes(made, { class: "button" });
  }

  #openCastling() {
    const { possibleRights, lost } = this.#position;
    const dialog = new Dialog("castling", say("Castling"));
    dialog.show(
      ...possibleRights.map((right) => checkbox(right, RIGHTS[right](), !lost.has(right))),
    );
    dialog.onSubmit(say("Save"), async (form) =>
      this.#change(() => {
        this.#position.lost = new Set(possibleRights.filter((right) => !form.has(right)));
      }),
    );
  }

  /** The service says why a position is impossible. @param {(turn: Turn) => unknown} use */
  #use(use) {
    return this.#tasks.replace(async (signal) => {
      use(await fromFen(this.#position.fen, signal));
    });
  }

  /** @param {Turn} turn */
  #play({ game, status }) {
    const noKings = say("A game needs both kings. Without them, choose Study.");
    if (game.variant === "free") this.#game.refuse(noKings);
    else if (status.over) this.#game.refuse(whyOver(status));
    else openNewGame("computer", { side: status.turn }, game);
  }
}

/** @param {import("../icons.js").IconName} name @param {string} label @param {() => unknown} run */
function iconButton(name, label, run) {
  return button({ "aria-label": label, title: label }, run, icon(name));
}
