/** Joins the board to the open game. */

import { Board } from "../board/board.js";
import { announce, byId } from "../dom.js";
import { language, say } from "../say.js";
import { page } from "../session/page.js";
import { usersSide } from "../storage/games.js";
import { colourName, pieceName, promotionName, whoseTurn } from "../words.js";
import { currentMessage } from "./message.js";

const board = new Board(
  byId("board"),
  {
    move: (move) => mover()?.play(move),
    attempt: (from, to) => mover()?.explain(from, to),
    change: explainCastling,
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
  const canMove = !game.mode && !game.whyNoMove();
  const { premove } = game;
  const premoves = game.transport.premoves?.() ?? null;
  board.set({
    ...game.shownPosition,
    orientation: game.orientation,
    movable: canMove ? game.status.turn : premoves && game.saved.side,
    moves: canMove ? game.turn.legal_moves : (premoves ?? []),
    marks: { flagged: squares, premove: premove ? [premove.from, premove.to] : [] },
    arrows,
    onSquare: null,
    ...game.mode?.board?.(),
  });
}

/** @returns {import("../game/mode.js").Mover | null} */
function mover() {
  const { game } = page;
  if (!game?.transport.premoves?.()) return game?.mode ? game.mode.mover : game;
  return { play: (move) => game.setPremove(move), explain: refusePiece };
}

/** A tap on the king and then on its rook picks the rook up, but may have been meant to castle. @param {string} from @param {string} to */
function explainCastling(from, to) {
  const { game } = page;
  if (!game || game.transport.premoves?.()) return;
  const [king, rook] = [from, to].map((square) => board.options.placement.get(square) ?? "");
  const home = king[0] === "w" ? "1" : "8";
  const files = game.turn.game.variant === "chess960" ? /../ : /e[ah]/;
  const isAtHome = from[1] === home && to[1] === home && files.test(from[0] + to[0]);
  if (king[1] === "k" && rook[1] === "r" && isAtHome) mover()?.explain(from, to);
}

function refusePiece() {
  const { game } = page;
  if (game?.mode) game.mode.refusePiece();
  else game?.refuse(game.whyNoMove() ?? whyNotThatPiece(game.saved, game.status.turn));
}

/** @param {import("../types.js").SavedGame} saved @param {import("../types.js").Colour} turn */
function whyNotThatPiece(saved, turn) {
  if (!usersSide(saved)) return whoseTurn(turn);
  return say("That piece is your opponent's. You play {side}.", { side: colourName(turn) });
}

function cancelPremove() {
  if (page.game?.premove) page.game.setPremove(null);
}

/** @param {string} square @param {string} piece @param {string[]} targets */
function announceSelection(square, piece, targets) {
  if (board.options.movable === "both") return announce(describeSquare(square, piece, []));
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
