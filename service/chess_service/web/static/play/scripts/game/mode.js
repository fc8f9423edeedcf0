/** A use of the board other than play, such as studying or reviewing. */

/** @import { Action, Message, Move } from "../types.js" */

/**
 * @typedef {object} Mover What takes the user's moves from the board.
 * @property {(move: Move) => unknown} play
 * @property {(from: string, to: string) => unknown} explain Gets a move that was not on offer.
 *
 * @typedef {object} Mode
 * @property {() => Message} message
 * @property {() => Action[]} tools In place of the buttons for playing.
 * @property {Mover | null} mover
 * @property {() => void} refusePiece Says why a piece cannot be moved.
 * @property {() => Partial<import("../board/board.js").Options>} [board] What it changes of the board.
 * @property {() => void} [draw] Keeps its own elements up to date.
 * @property {("players" | "moves" | "steps")[]} [hides] The parts of the page that it leaves out.
 * @property {unknown} [place] Where the user is in it, as JSON. It opens there again after a reload.
 * @property {() => void} [onView] The user is about to move the cursor.
 * @property {() => void} [close]
 */

export {};
