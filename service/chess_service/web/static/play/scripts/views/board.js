/** Joins the board to the open game. */

import { Board } from "../board/board.js";
import { announce, byId } from "../dom.js";
import { currentMessage } from "../game/message.js";
import { shownPosition } from "../game/position.js";
import { page } from "../page.js";
import { reviewBoard } from "../review/view.js";
import { language, say } from "../say.js";
import { pieceName, promotionName } from "../words.js";

const board = new Board(
  byId("board"),
  {
    move: (move) => mover()?.play(move),
    attempt: (from, to) => mover()?.explain(from, to),
    refusal: refusePiece,
    selection: announceSelection,
  },
  {
    board: () => say("Chess board"),
    square: describeSquare,
    promotion: () => say("Promote the pawn"),
    promoteTo: promotionName,
  },
);
board.squares.layer.setAttribute("aria-describedby", "board-help");
board.root.addEventListener("pointerdown", cancelPremove, { capture: true });
addEventListener("keydown", ({ key }) => key === "Escape" && cancelPremove());

let drawnGame = page.game;

export function drawBoard() {
  const { game } = page;
  // A piece picked up in one game is not carried into the next.
  if (!game || game !== drawnGame) board.set({ movable: null });
  drawnGame = game;
  if (!game) return;
  const { squares = [], arrows = [] } = currentMessage();
  const canMove = !game.whyNoMove();
  const { premove } = game.opponent;
  const premoves = game.opponent.premoves();
  board.set({
    ...shownPosition(game),
    orientation: game.orientation,
    movable: canMove ? game.status.turn : premoves && game.saved.side,
    moves: canMove ? game.turn.legal_moves : (premoves ?? []),
    marks: { flagged: squares, premove: premove ? [premove.from, premove.to] : [] },
    arrows,
    ...(game.review && reviewBoard(game.review)),
  });
}

/** What takes the user's moves. */
function mover() {
  const { game } = page;
  if (!game?.opponent.premoves()) return game?.review?.practice ?? game;
  return { play: game.opponent.setPremove.bind(game.opponent), explain: refusePiece };
}

function refusePiece() {
  const { game } = page;
  if (game?.review) game.review.refusePiece();
  else game?.refuse(game.whyNoMove() ?? game.opponent.whyNotThatPiece());
}

function cancelPremove() {
  if (page.game?.opponent.premove) page.game.opponent.setPremove(null);
}

/** @param {string} square @param {string} piece @param {string[]} targets */
function announceSelection(square, piece, targets) {
  const list = new Intl.ListFormat(language(), { type: "disjunction" }).format(targets);
  const parts = { piece: pieceName(piece), square, targets: list };
  if (targets.length) announce(say("{Piece} on {square} can move to {targets}.", parts));
  else announce(say("{Piece} on {square} cannot move.", parts));
}

/** @param {string} square @param {string | undefined} piece @param {string[]} marks */
function describeSquare(square, piece, marks) {
  const parts = { square, content: piece ? pieceName(piece) : say("empty") };
  if (marks.includes("check")) return say("{square}, {content}, in check", parts);
  if (marks.includes("target")) return say("{square}, {content}, possible move", parts);
  return say("{square}, {content}", parts);
}
