/**
 * The API's values, as far as the page reads them.
 *
 * @typedef {"white" | "black"} Colour
 * @typedef {"resign" | "agree_draw" | "claim_draw"} Ending
 *
 * @typedef {object} Move
 * @property {string} from
 * @property {string} to
 * @property {string} uci
 * @property {string} san
 * @property {string} [local_san]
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
 * @property {string} [draw_rules]
 * @property {{action: string, by?: Colour}} [ending]
 *
 * @typedef {object} Status
 * @property {string} fen
 * @property {Colour} turn
 * @property {string | null} check_square
 * @property {Move | null} last_move
 * @property {boolean} over
 * @property {Colour | null} winner
 * @property {string | null} termination
 * @property {{reason: string, move: string | null}[]} claims
 *
 * @typedef {{move: Move, fen: string, check_square: string | null}} Ply
 * @typedef {{game: Game, status: Status, legal_moves: Move[], plies: Ply[]}} Turn
 * @typedef {{name: string}} Motif
 * @typedef {{code: string, message: string, squares: string[], motifs?: Motif[]}} Reason
 * @typedef {{level: number, name: string, elo: number}} Level
 * @typedef {{move: Move, verdict: string, best: Move, reply: Move | null, notes: Reason[]}} Comment
 * @typedef {Comment & {score_cp: number | null, mate: number | null}} PlyReview
 * @typedef {{accuracy: number | null, inaccuracies: number, mistakes: number, blunders: number}} SideSummary
 * @typedef {{plies: PlyReview[], white: SideSummary, black: SideSummary, pgn: string, puzzles?: GamePuzzle[]}} GameReview
 * @typedef {{ply: number, fen: string, solution: string[], motifs: Motif[], message: string, missed: boolean}} GamePuzzle
 *
 * @typedef {object} Notes What a PGN says of a move.
 * @property {string} [comment]
 * @property {string} [comment_before]
 * @property {number[]} [nags]
 * @property {number} [clock_ms]
 * @property {number} [score_cp]
 * @property {number} [mate]
 *
 * @typedef {Notes & {uci: string, san: string, variations?: NodeData[][]}} NodeData
 * @typedef {{tree: NodeData[], comment?: string}} Annotations
 *
 * @typedef {{code: string, detail: string, line: number}} PgnWarning
 *
 * @typedef {object} PgnEntry
 * @property {NodeData[]} [tree]
 * @property {string} [comment]
 * @property {PgnWarning[]} warnings
 * @property {Record<string, string>} tags
 * @property {Game} [game]
 * @property {Status} [status]
 * @property {{code: string, detail: string, line: number}} [error]
 *
 * @typedef {{initial_s: number, increment_s: number}} TimeControl
 * @typedef {TimeControl & {white_ms: number, black_ms: number, running: Colour | null}} Clock
 * @typedef {{kind: "draw" | "takeback" | "rematch", by: Colour}} Offer
 * @typedef {"resign" | "abort" | "claim_draw" | "decline" | `offer_${Offer["kind"]}`} RoomAction
 * @typedef {Turn & RoomMembers & Terms} Room
 * @typedef {{organised: boolean, takebacks: boolean, starts_at: string | null, given_plies: number}} Terms
 *
 * @typedef {object} RoomMembers
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "aborted"} state
 * @property {number | null} starts_in_ms
 * @property {Record<Colour, {name: string | null} | null>} players
 * @property {Clock | null} clock
 * @property {Offer | null} offer
 * @property {Offer[]} declined
 * @property {string | null} rematch
 */

/**
 * The page's own values.
 *
 * @typedef {Map<string, string>} Placement From square to piece, such as "e1" to "wk".
 * @typedef {{from: string, to: string, kind?: string}} Arrow Its `kind` is a CSS class.
 * @typedef {Partial<SavedGame> & {kind: string}} NewGame
 *
 * @typedef {object} SavedGame Users keep these, so a later release must still read every member.
 * @property {string} id
 * @property {string} kind Which of `KINDS` is the opponent.
 * @property {Game} game
 * @property {Status} status So that "My games" needs no request.
 * @property {Colour} side The user's, unless two play on this device.
 * @property {Colour} orientation
 * @property {Record<string, string>} tags PGN tags, the players' names among them.
 * @property {number} started As `Date.now` gives it.
 * @property {number} played When `game` last changed.
 * @property {string} [unsent] The user's move in UCI, until the service has answered it.
 * @property {boolean} [imported] Whether it came from a PGN.
 * @property {Annotations} [annotations] The whole tree, if it holds more than the game's moves.
 * @property {PgnWarning[]} [warnings] What was wrong in its PGN.
 * @property {{kind: string, side?: Colour}} [opponent] Who was chosen for a pasted game that is over, and plays any copy.
 * @property {boolean} [scratch] Whether it is a mode's own board, which is never stored.
 * @property {boolean} [provisional] Whether the page began it unasked, and nobody has moved yet.
 * @property {number} [level] The computer's.
 * @property {number} [elo] The computer's rating, in place of a level.
 * @property {Findings} [review]
 * @property {number} [seed] For the computer's next move, so that all tabs get the same one.
 * @property {boolean} [coach] Whether the coach comments.
 * @property {Comment | null} [comment] The coach's, on the user's latest move.
 * @property {string} [commentLanguage] English, if absent.
 * @property {boolean} [held] Whether the computer waits while a blunder may be taken back.
 * @property {boolean} [autoFlip] Whether the board faces the side to move.
 * @property {string} [match] What the links of this game have in common.
 * @property {Colour | null} [drawOffer] Who offers a draw in a game by link.
 * @property {boolean} [received] Whether this turn came in a link, and so needs none sent back.
 * @property {string} [seat] The user's secret in a room.
 * @property {boolean} [watching] Whether the room has not, or not yet, given the user a seat.
 * @property {boolean} [resigning] Whether the user has resigned, and the room may not know yet.
 * @property {number} [version] The room's, as last seen, or as seen when the unsent move was made.
 * @property {Room["state"]} [state] The room's, as last seen.
 * @property {Terms} [terms] How the room was set up.
 * @property {Room["players"]} [players] The room's, as last seen.
 * @property {Clock | null} [clock] The room's, as last seen.
 * @property {string | null} [rematch] The id of the room that followed.
 * @property {boolean} [closed] Whether the service no longer had the room when last asked.
 *
 * @typedef {object} Findings What a review found, in the small form that is saved with the game.
 * @property {Game} game As it was reviewed.
 * @property {string} language Of the notes.
 * @property {number} made As `Date.now` gives it.
 * @property {Finding[]} plies
 * @property {SideSummary} white
 * @property {SideSummary} black
 *
 * @typedef {object} Finding One move's. Scores are after the move, from White's side.
 * @property {string} verdict
 * @property {number} [cp]
 * @property {number} [mate] In place of `cp`. It is 0 if the move is checkmate.
 * @property {Move} [best] Only for an inaccuracy, a mistake or a blunder.
 * @property {string[]} [notes]
 * @property {boolean} [namesBest] Whether the notes give the better move.
 * @property {{from: string, to: string}} [threat] The answer that the notes speak of.
 *
 * @typedef {object} Action Something that a button does.
 * @property {string} label
 * @property {() => unknown} run
 * @property {import("./icons.js").IconName} [icon]
 * @property {string | null} [refusal] Why it cannot be done now. Pressing the button says so.
 * @property {boolean} [idle] Whether it does nothing now, which needs no explaining.
 * @property {boolean} [pressed] For a switch.
 *
 * @typedef {object} Message
 * @property {string} title
 * @property {string} [text]
 * @property {"good" | "warning" | "bad" | "waiting"} [tone]
 * @property {Action[]} [actions] The first is the one to stress.
 * @property {Colour} [king] Whose king stands beside the words.
 * @property {HTMLElement} [timer] Ticks below the words, where a screen reader does not read each change.
 * @property {string} [link] For the user to send.
 * @property {string[]} [squares] To highlight.
 * @property {Arrow[]} [arrows]
 */

export {};
