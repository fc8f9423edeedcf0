/** The lessons about the board and the pieces. */

import { say } from "../say.js";
import { anyMove, moveThat, stars, takeAll } from "./goals.js";

/** @import { Lesson } from "./task.js" */

/** Black's half of the board, set up. */
const BLACK = "rnbqkbnr/pppppppp/8";

/** @returns {Lesson[]} */
export function pieceLessons() {
  return [board(), rook(), bishop(), queen(), king(), knight(), pawn()];
}

/** @returns {Lesson} */
function board() {
  return {
    id: "board",
    piece: "bk",
    title: say("Setting up the board"),
    tasks: [
      {
        fen: `${BLACK}/8/3K4/8/8/8 w - -`,
        rule: say(
          "Each square is named by a letter and a number, which you see at the edge of the board. Your king starts on e1.",
        ),
        ask: say("Tap the white king, then tap e1."),
        praise: say("You can also drag a piece to its square."),
        solution: "d4e1",
        isGuided: true,
      },
      {
        fen: `${BLACK}/8/2R2R2/8/8/4K3 w - -`,
        rule: say("The rooks look like towers. They start in the corners."),
        ask: say("Put both rooks in their corners."),
        solution: "c4a1 f4h1",
      },
      {
        fen: `${BLACK}/8/2N2N2/8/8/R3K2R w - -`,
        rule: say("The knights look like horses. They start next to the rooks."),
        ask: say("Put both knights in their places."),
        solution: "c4b1 f4g1",
      },
      {
        fen: `${BLACK}/8/2B2B2/8/8/RN2K1NR w - -`,
        rule: say("The bishops have pointed hats. They start next to the knights."),
        ask: say("Put both bishops in their places."),
        solution: "c4c1 f4f1",
      },
      {
        fen: `${BLACK}/8/1P2Q1P1/8/P1PPPP1P/RNB1KBNR w - -`,
        rule: say(
          "The queen starts next to the king, on a square of her own colour. The eight pawns fill the row in front.",
        ),
        ask: say("Put the queen and the last two pawns in their places."),
        praise: say(
          "The board is ready. The corner at your right hand is always light, and White moves first.",
        ),
        solution: "e4d1 b4b2 g4g2",
      },
    ],
  };
}

/** @returns {Lesson} */
function rook() {
  const rule = say(
    "The rook moves in a straight line, as far as you like: up, down, left or right.",
  );
  return {
    id: "rook",
    piece: "wr",
    title: say("The rook"),
    tasks: [
      { ...visit("8/8/8/8/8/8/4R3/8", "r", "e7", "e2e7"), rule, isGuided: true },
      {
        ...visit("8/8/8/8/8/8/1R6/8", "r", "b6 g6 g3", "b2b6 b6g6 g6g3"),
        rule: say(
          "The rows of the board are called ranks, and the columns files. The rook moves along both.",
        ),
      },
      {
        ...visit("8/8/8/8/3P4/8/3R1P2/8", "r", "d7", "d2c2 c2c7 c7d7"),
        rule: say("The rook cannot jump over other pieces. It has to go around them."),
      },
    ],
  };
}

/** @returns {Lesson} */
function bishop() {
  const rule = say(
    "The bishop moves diagonally, as far as you like. It cannot jump over other pieces.",
  );
  return {
    id: "bishop",
    piece: "wb",
    title: say("The bishop"),
    tasks: [
      { ...visit("8/8/8/8/8/8/8/2B5", "b", "g5", "c1g5"), rule, isGuided: true },
      { ...visit("8/8/8/8/8/8/8/5B2", "b", "b5 e8 h5", "f1b5 b5e8 e8h5"), rule },
      {
        ...visit("8/8/8/8/8/8/8/2B2B2", "b", "c4 f4 c7 f7", "c1f4 f4c7 f1c4 c4f7"),
        rule: say(
          "A bishop always stays on its colour. You have one for the light squares and one for the dark.",
        ),
      },
    ],
  };
}

/** @returns {Lesson} */
function queen() {
  const rule = say(
    "The queen is your strongest piece. She moves like a rook or like a bishop, as far as you like.",
  );
  return {
    id: "queen",
    piece: "wq",
    title: say("The queen"),
    tasks: [
      { ...visit("8/8/8/8/8/8/8/3Q4", "q", "d5 g8", "d1d5 d5g8"), rule, isGuided: true },
      { ...visit("8/8/8/8/8/8/8/3Q4", "q", "a4 e8 e3 h6", "d1a4 a4e8 e8e3 e3h6"), rule },
      {
        ...visit("8/8/8/8/8/8/2PPP3/3Q4", "q", "d5", "d1h1 h1d5"),
        rule: say("Even the queen cannot jump over other pieces."),
      },
    ],
  };
}

/** @returns {Lesson} */
function king() {
  const rule = say("The king is your most important piece. He moves one square, in any direction.");
  return {
    id: "king",
    piece: "wk",
    title: say("The king"),
    tasks: [
      { ...visit("8/8/8/8/8/4K3/8/8", "k", "e4", "e3e4"), rule, isGuided: true },
      { ...visit("8/8/8/8/8/3K4/8/8", "k", "e4 f4 g3", "d3e4 e4f4 f4g3"), rule },
      {
        ...visit("8/8/8/8/8/8/4K3/2b5", "k", "e4", "e2d3 d3e4"),
        rule: say(
          "The king may never step onto a square that an enemy piece attacks. This bishop attacks all along its diagonals.",
        ),
      },
    ],
  };
}

/** @returns {Lesson} */
function knight() {
  const rule = say(
    "The knight moves in the shape of an L: two squares straight, then one to the side.",
  );
  return {
    id: "knight",
    piece: "wn",
    title: say("The knight"),
    tasks: [
      { ...visit("8/8/8/8/3N4/8/8/8", "n", "e6", "d4e6"), rule, isGuided: true },
      { ...visit("8/8/8/8/8/8/8/6N1", "n", "f3 d4 b5 c7", "g1f3 f3d4 d4b5 b5c7"), rule },
      {
        ...visit("8/8/8/8/8/8/PPPP4/1N6", "n", "d5", "b1c3 c3d5"),
        rule: say("The knight is the only piece that can jump over others."),
      },
    ],
  };
}

/** @returns {Lesson} */
function pawn() {
  return {
    id: "pawn",
    piece: "wp",
    title: say("The pawn"),
    tasks: [
      {
        ...visit("8/8/8/8/8/4P3/8/8", "p", "e5", "e3e4 e4e5"),
        rule: say("A pawn moves one square straight ahead. It never moves back."),
        isGuided: true,
      },
      {
        fen: "8/8/8/8/8/6P1/3P4/8 w - -",
        rule: say("A pawn that has not moved yet may go two squares at once."),
        ask: say("Move a pawn two squares."),
        solution: "d2d4",
        goal: moveThat(({ uci }) => uci === "d2d4", say("That was only one square.")),
      },
      {
        fen: "8/8/3p4/2n5/3p4/4P3/8/8 w - -",
        rule: say(
          "A pawn takes an enemy piece off the board by moving onto its square, one step diagonally forward.",
        ),
        ask: say("Take a black piece with each move."),
        solution: "e3d4 d4c5 c5d6",
        goal: takeAll(),
      },
      {
        fen: "8/8/8/2p5/2P2P2/8/8/8 w - -",
        rule: say("A pawn cannot take a piece that stands straight ahead. It is blocked."),
        ask: say("Move the pawn that is not blocked."),
        solution: "f4f5",
        goal: anyMove(),
      },
    ],
  };
}

/** @param {string} placement @param {string} piece @param {string} squares @param {string} solution */
function visit(placement, piece, squares, solution) {
  const ask = squares.includes(" ") ? say("Collect all the stars.") : say("Go to the star.");
  return { fen: `${placement} w - -`, ask, solution, goal: stars(piece, squares) };
}
