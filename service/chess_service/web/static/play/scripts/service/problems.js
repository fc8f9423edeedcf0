/** Puts the service's refusals in words. Their `detail` is always English. */

import { language, say } from "../say.js";

/**
 * @typedef {object} Refusal A problem, or the error of a game in a PGN.
 * @property {string} [code]
 * @property {string} [detail]
 * @property {{message: string}} [reason]
 * @property {string} [suggested_fen]
 */

/** @type {Record<string, (refusal: Refusal) => string>} */
const SENTENCES = {
  game_over: () => say("The game is over."),
  illegal_move: illegalMove,
  impossible_position: ({ suggested_fen: fen }) =>
    fen
      ? say("The castling rights or the en passant square do not fit. Try {fen}", { fen })
      : say("That position is impossible. Check the kings, the pawns and the side to move."),
  invalid_fen: () => say("That is not a FEN. Check that all of it was copied."),
  invalid_link: () => say("The link is damaged. Ask your friend to send it again."),
  invalid_pgn: () => say("That is not a game in PGN, or it is damaged."),
  invalid_request: () => say("The service refused that. The game or the file may be too long."),
  no_claim: () => say("No draw can be claimed now."),
  not_found: () => say("The link is wrong or has expired. Ask your friend for a new one."),
  not_started: () => say("The game has not started."),
  rooms_disabled: () => say("This service has no live games."),
  stale: () => say("The game has changed in the meantime."),
  too_large: () => say("That is too large for the service."),
  wrong_seat: () => say("You have no seat in this game."),
};

/** Undefined if there is nothing to tell in the page's language. @param {Refusal} refusal */
export function explanationOf(refusal) {
  return language() === "en" ? refusal.detail : SENTENCES[refusal.code ?? ""]?.(refusal);
}

/** @param {Refusal} refusal */
function illegalMove(refusal) {
  if (refusal.reason) return refusal.reason.message;
  const move = failedMove(refusal);
  if (move) return say("The move {move} cannot be played.", { move });
  return say("A move of that game cannot be played.");
}

/** The move that the error of a game in a PGN names, if it names one. @param {Refusal} error */
function failedMove({ detail = "" }) {
  const [, number, dots, move] = /^Move (\d+)(\.+) "(.*?)" /.exec(detail) ?? [];
  return move && `${number}${dots}\u00a0${move}`;
}
