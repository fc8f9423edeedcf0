/** Draws the board from the state, and turns a choice of two squares into a move. */

import { announce, byId } from "../dom.js";
import { explain, play } from "../game.js";
import { currentMessage } from "../message.js";
import { landingOf, shownPosition } from "../position.js";
import { canMove, state } from "../state.js";
import { capitalised, pieceName } from "../words.js";
import { drawArrow } from "./arrow.js";
import { drawPieces } from "./pieces.js";
import { cancelPromotion, choosePromotion } from "./promotion.js";
import { drawSquares } from "./squares.js";

/** @type {string | null} */
let selected = null;
let drawnTurn = state.turn;

export function drawBoard() {
  if (drawnTurn !== state.turn || !canMove()) selected = null;
  drawnTurn = state.turn;
  cancelPromotion();
  const { placement, move, check } = shownPosition();
  const message = currentMessage();
  byId("board").dataset.orientation = state.orientation;
  drawSquares(placement, {
    last: move ? [move.from, landingOf(move)] : [],
    check: [check],
    selected: [selected],
    target: movesFrom(selected).map((each) => each.to),
    flagged: message.squares ?? [],
    movable: movableSquares(),
  });
  drawPieces(placement, move);
  drawArrow(message.arrow, message.tone === "bad");
}

export function selection() {
  return selected;
}

/** @param {string | null} square */
export function select(square) {
  selected = square;
  drawBoard();
  const piece = square && shownPosition().placement.get(square);
  if (!piece) return;
  const targets = [...new Set(movesFrom(square).map((move) => move.to))].join(", ");
  const choices = targets ? `can move to ${targets}` : "cannot move";
  announce(`${capitalised(pieceName(piece))} on ${square} ${choices}.`);
}

/** A tap or a key on `square`: it picks a piece up, puts it back, or moves it. @param {string} square */
export function activate(square) {
  if (square === selected) return select(null);
  const isOwn = movableSquares().includes(square);
  if (selected && (!isOwn || movesBetween(selected, square).length)) return moveTo(square);
  select(isOwn ? square : null);
}

/** Moves the selected piece, or finds out why it cannot go there. @param {string} to */
export async function moveTo(to) {
  const from = selected;
  if (!from) return;
  const moves = movesBetween(from, to);
  const move = moves[0]?.promotion ? await choosePromotion(moves) : moves[0];
  if (move) return play(move);
  select(null);
  if (!moves.length) explain(from, to);
}

function movableSquares() {
  if (!canMove()) return [];
  const { placement } = shownPosition();
  const colour = state.turn.status.turn[0];
  return [...placement.keys()].filter((square) => placement.get(square)?.startsWith(colour));
}

/** @param {string | null} square */
function movesFrom(square) {
  return state.turn.legal_moves.filter((move) => move.from === square);
}

/**
 * A king castles by going to its rook or to where it lands, unless that is a plain move too.
 * @param {string} from
 * @param {string} to
 */
function movesBetween(from, to) {
  const moves = movesFrom(from);
  const exact = moves.filter((move) => move.to === to);
  if (exact.length) return exact;
  return moves.filter(({ castling }) => castling?.king_to === to || castling?.rook_from === to);
}
