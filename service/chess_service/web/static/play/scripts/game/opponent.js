/** All that differs between opponents in an open game. */

/** @import { Action, Colour, Ending, Message, Move } from "../types.js" */

/**
 * @typedef {{transport: Transport, wording: Wording, permissions: Permissions}} Opponent
 *
 * @typedef {object} Transport Takes the user's moves and offers to the opponent, and brings the answers.
 * @property {boolean} [isLive] Whether the service keeps the game, so that tabs follow it and not each other.
 * @property {() => void} [onOpen] Starts what lasts as long as the game is open, in `gameTasks`.
 * @property {() => void} onTurn Starts what the turn needs that is not up to the user, in `turnTasks`.
 * @property {(move: Move, signal: AbortSignal) => Promise<void>} send Leads to the next turn.
 * @property {() => Move[] | null} [premoves] Those on offer, or null if this is no time for one.
 * @property {() => void} takeBack
 * @property {() => void} offerDraw
 * @property {boolean} [isOfferingDraw] Whether the user's offer stands.
 * @property {(action: Ending, by?: Colour) => void} end
 * @property {boolean} [mayAbort] Whether the game can still be called off, in place of resigning.
 * @property {() => void} [abort]
 *
 * @typedef {object} Wording What the page tells of the opponent.
 * @property {() => Message} playing While the game runs.
 * @property {(result: Message) => Message} [ended] What it makes of the usual message at the end.
 * @property {() => Action[]} [actions] Buttons that only this opponent has.
 * @property {() => Action[]} [menuActions] The same, for the menu alone.
 * @property {() => Message | null} [question] What the opponent is asking the user.
 * @property {() => string | null} [tabTitle] What should call the user back from another tab.
 * @property {(colour: Colour) => HTMLElement | null} [clock]
 *
 * @typedef {object} Permissions Each says why the user may not do it now, or gives null.
 * @property {() => string | null} turn To play the side that is to move.
 * @property {() => string | null} hint
 * @property {() => string | null} takeBack
 * @property {() => string | null} draw
 * @property {() => string | null} resign
 * @property {() => string | null} playOn To go on in a copy, from an earlier position.
 * @property {() => string | null} study To try moves, with the engine's help.
 * @property {() => string | null} rename
 */

export {};
