/** All that the page knows. It changes only through `update`, and the views follow it. */

/** @import { Colour, Level, Message, Move, Review, Settings, Turn } from "./types.js" */

/** What lasts only as long as one turn. */
export const FRESH_TURN = {
  /** The user's move, shown already but not yet confirmed by the service. */
  pending: /** @type {Move | null} */ (null),
  /** How many plies are shown, while the user looks back. */
  viewing: /** @type {number | null} */ (null),
  /** Stands in front of the usual message. */
  notice: /** @type {Message | null} */ (null),
  /** A refused request. It outlasts notices, since the game may be unable to go on without it. */
  failure: /** @type {Message | null} */ (null),
  /** The computer waits while the coach offers to take a blunder back. */
  held: false,
  /** Who offers a draw in a game by link. */
  drawOffer: /** @type {Colour | null} */ (null),
  /** Whether this turn came in a link, and so needs none sent back. */
  received: false,
  /** The link to this turn, relative to the page. */
  link: /** @type {string | null} */ (null),
};

export const state = {
  ...FRESH_TURN,
  loaded: false,
  /** @type {Settings} */
  settings: { mode: "computer", side: "white", level: 2, coach: false, autoFlip: false, tags: {} },
  /** An empty board until a game is loaded. @type {Turn} */
  turn: {
    game: {},
    status: {
      fen: "8/8/8/8/8/8/8/8",
      turn: "white",
      check_square: null,
      over: false,
      winner: null,
      termination: null,
      claims: [],
    },
    legal_moves: [],
    plies: [],
  },
  orientation: /** @type {Colour} */ ("white"),
  /** The coach's opinion of the user's latest move. */
  review: /** @type {Review | null} */ (null),
  levels: /** @type {Level[]} */ ([]),
};

/** @typedef {Partial<typeof state>} Changes */

const changes = new EventTarget();

/** @param {Changes} changed */
export function update(changed) {
  Object.assign(state, changed);
  changes.dispatchEvent(new Event("change"));
}

/** Calls `listener` now and after every change. @param {() => void} listener */
export function follow(listener) {
  changes.addEventListener("change", listener);
  listener();
}

/** Whether the side to move is played on this device. */
export function isUsersTurn() {
  return state.settings.mode === "local" || state.turn.status.turn === state.settings.side;
}

export function canMove() {
  const { loaded, turn, pending, viewing } = state;
  return loaded && !turn.status.over && !pending && viewing === null && isUsersTurn();
}

/** The side for which the user resigns or offers a draw. */
export function usersSide() {
  return state.settings.mode === "local" ? state.turn.status.turn : state.settings.side;
}

/** @param {Colour} colour @returns {Colour} */
export function opponentOf(colour) {
  return colour === "white" ? "black" : "white";
}
