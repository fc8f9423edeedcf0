/**
 * The API's values, as far as the page reads them.
 *
 * @typedef {"white" | "black"} Colour
 *
 * @typedef {object} Move
 * @property {string} from
 * @property {string} to
 * @property {string} uci
 * @property {string} san
 * @property {string} piece
 * @property {string} [promotion]
 * @property {string} [captured]
 * @property {string} [captured_square]
 * @property {{king_to: string, rook_from: string, rook_to: string}} [castling]
 *
 * @typedef {object} Game
 * @property {string} [fen]
 * @property {string[]} [history]
 * @property {string} [start_fen]
 * @property {string} [variant]
 * @property {{action: string, by?: Colour}} [ending]
 *
 * @typedef {object} Status
 * @property {string} fen
 * @property {Colour} turn
 * @property {string | null} check_square
 * @property {boolean} over
 * @property {Colour | null} winner
 * @property {string | null} termination
 * @property {{reason: string, move: string | null}[]} claims
 *
 * @typedef {{move: Move, fen: string, check_square: string | null}} Ply
 * @typedef {{game: Game, status: Status, legal_moves: Move[], plies: Ply[]}} Turn
 * @typedef {{code: string, message: string, squares: string[]}} Reason
 * @typedef {{level: number, name: string, elo: number}} Level
 * @typedef {{move: Move, verdict: string, best: Move, reply: Move | null, notes: Reason[]}} Review
 */

/**
 * The page's own values.
 *
 * @typedef {Map<string, string>} Placement From square to piece, such as "e1" to "wk".
 *
 * @typedef {object} Settings
 * @property {"computer" | "friend" | "local"} mode
 * @property {Colour} side The user's, unless two play on this device.
 * @property {number} level
 * @property {boolean} coach
 * @property {boolean} autoFlip
 * @property {Record<string, string>} tags Of the PGN that the game came from.
 *
 * @typedef {object} Message
 * @property {string} title
 * @property {string} [text]
 * @property {"good" | "doubtful" | "bad" | "waiting"} [tone]
 * @property {{label: string, run: () => unknown}[]} [actions] The first is the one to stress.
 * @property {Colour} [king] Whose king stands beside the words.
 * @property {boolean} [roomy] Whether it takes the place of the action buttons too.
 * @property {string} [link] For the user to send.
 * @property {string[]} [squares] To highlight.
 * @property {Move | null} [arrow]
 */

export {};
