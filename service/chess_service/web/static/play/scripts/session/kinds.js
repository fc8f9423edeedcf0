/** The kinds of opponent. */

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Colour, NewGame, SavedGame, Turn } from "../types.js" */

/**
 * @typedef {object} Kind
 * @property {(game: OpenGame) => import("../game/opponent.js").Opponent} opponent
 * @property {(like?: Partial<SavedGame>) => Form | null} form
 *   Null if no game can be started with it. It starts with the choices of the game `like`.
 * @property {(saved: SavedGame, colour: Colour) => Player} player
 * @property {string} [mode] The one that its games are in, whenever they are in no other.
 * @property {(saved: SavedGame) => NewGame} [playOn] How "Play on from here" goes on, if not for two players.
 * @property {(games: SavedGame[], signal: AbortSignal) => Promise<SavedGame[]>} [refresh]
 *   Saves and gives those that have gone on while they were not open, and any that they led to.
 *
 * @typedef {object} Form A kind's part of the dialog for a new game.
 * @property {import("../icons.js").IconName} icon
 * @property {string} label
 * @property {string} about
 * @property {string} [insteadOf] The kind whose place it takes.
 * @property {import("../dom.js").Child[]} fields
 * @property {(form: FormData, turn: Turn, signal: AbortSignal) => Promise<Partial<SavedGame>>} choices
 *
 * @typedef {object} Player
 * @property {string} label What the page calls them.
 * @property {string} [name] Who they really are, for a PGN.
 * @property {string} [about]
 * @property {boolean} [fixed] Whether the user has no say in the name.
 */

/**
 * By the name under which a game is saved. `main.js` fills it in, because the kinds themselves open
 * games and dialogs that look here.
 * @type {Record<string, Kind>}
 */
export const KINDS = {};

/** @param {SavedGame} saved @param {Colour} colour */
export function playerOf(saved, colour) {
  return KINDS[saved.kind].player(saved, colour);
}
