/** The lessons about the rules of the game, and how to begin one. */

import { say } from "../say.js";
import { anyMove, check, coached, ending, follow, moveThat, safely, takeAll } from "./goals.js";

/** @import { Lesson } from "./task.js" */

/** @returns {Lesson[]} */
export function ruleLessons() {
  return [
    capturing(),
    checks(),
    checkmate(),
    castling(),
    enPassant(),
    promotion(),
    stalemate(),
    draws(),
    opening(),
  ];
}

/** @returns {Lesson} */
function capturing() {
  const nothingTaken = say("That move takes nothing.");
  return {
    id: "capturing",
    piece: "bp",
    title: say("Capturing"),
    tasks: [
      {
        fen: "8/1n3b2/8/8/8/8/1R6/8 w - -",
        rule: say(
          "To capture, or take, an enemy piece, move onto its square. It then leaves the board.",
        ),
        ask: say("Take both black pieces."),
        solution: "b2b7 b7f7",
        goal: takeAll(),
      },
      {
        fen: "8/8/2b5/5q2/3N4/1p6/8/8 w - -",
        rule: say("A pawn is worth 1 point, a knight or a bishop 3, a rook 5, and the queen 9."),
        ask: say("Take the piece that is worth the most."),
        solution: "d4f5",
        goal: moveThat(({ captured }) => captured === "q", say("You can win more than that.")),
      },
      {
        fen: "8/8/4p3/3n4/b7/8/8/3Q4 w - -",
        rule: say(
          "The players take turns. If you take a piece that is defended, your opponent takes yours next.",
        ),
        ask: say("Take the piece that is not defended."),
        solution: "d1a4",
        goal: safely(moveThat(({ captured }) => captured, nothingTaken)),
      },
      {
        fen: "8/6b1/4p3/8/3R4/8/6P1/8 w - -",
        rule: say(
          "Before each move, look at what your opponent could take. Here the bishop attacks your rook.",
        ),
        ask: say("Move your rook to a safe square."),
        solution: "d4d7",
        goal: safely(anyMove()),
      },
    ],
  };
}

/** @returns {Lesson} */
function checks() {
  return {
    id: "check",
    piece: "br",
    title: say("Check"),
    tasks: [
      {
        fen: "4k3/8/8/8/8/8/1R6/6K1 w - -",
        rule: say(
          "A king that is attacked is in check. Kings are never taken: a check must be answered at once.",
        ),
        ask: say("Give check with the rook."),
        solution: "b2e2",
        goal: check(),
      },
      {
        fen: "r5k1/8/8/8/8/8/1P6/4K3 b - -",
        lead: "a8e8",
        rule: say(
          "There are three ways out of check. The first is to move the king to a safe square.",
        ),
        ask: say("Get out of check."),
        solution: "e1d2",
        goal: anyMove(),
      },
      {
        fen: "r5k1/8/8/2B5/8/8/6PP/7K b - -",
        lead: "a8a1",
        rule: say("The second way is to put a piece between your king and the attacker."),
        ask: say("Get out of check."),
        solution: "c5g1",
        goal: anyMove(),
      },
      {
        fen: "4r1k1/8/8/B7/8/8/6PP/7K b - -",
        lead: "e8e1",
        rule: say("The third way is to take the attacker."),
        ask: say("Get out of check."),
        solution: "a5e1",
        goal: anyMove(),
      },
      {
        fen: "4r1k1/8/8/1n6/8/8/4B3/1R2K3 w - -",
        rule: say("You may never make a move that leaves your own king in check."),
        ask: say("Take the knight. Only one of your pieces may."),
        praise: say("The bishop has to shield the king from the black rook. It is pinned."),
        solution: "b1b5",
        goal: moveThat(({ captured }) => captured, say("That move takes nothing.")),
      },
    ],
  };
}

/** @returns {Lesson} */
function checkmate() {
  const mate = { ask: say("Give checkmate in one move."), goal: ending("checkmate") };
  return {
    id: "checkmate",
    piece: "bq",
    title: say("Checkmate"),
    tasks: [
      {
        ...mate,
        fen: "6k1/5ppp/8/8/8/8/8/1R4K1 w - -",
        rule: say(
          "A check with no way out is checkmate, and wins the game. This king is shut in by his own pawns.",
        ),
        solution: "b1b8",
      },
      {
        ...mate,
        fen: "4k3/R7/8/8/8/8/8/1R4K1 w - -",
        rule: say(
          "Pieces work together. One rook keeps the king on the edge, and the other gives check.",
        ),
        solution: "b1b8",
      },
      {
        ...mate,
        fen: "4k3/1Q6/3K4/8/8/8/8/8 w - -",
        rule: say(
          "A king cannot take a piece that is defended. Your own king can defend your queen.",
        ),
        solution: "b7e7",
      },
      {
        ...mate,
        fen: "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -",
        lead: "g8f6",
        rule: say(
          "Checkmate can come early in a game. Look for a pawn that both your queen and your bishop attack.",
        ),
        solution: "h5f7",
      },
    ],
  };
}

/** @returns {Lesson} */
function castling() {
  const goal = castles();
  const eitherSide = { goal, ask: say("Castle on the side where it is allowed.") };
  return {
    id: "castling",
    piece: "wr",
    title: say("Castling"),
    tasks: [
      {
        fen: "4k3/5ppp/8/8/8/8/5PPP/4K2R w K -",
        rule: say(
          "Castling brings your king to safety. He goes two squares towards a rook, and the rook jumps over him.",
        ),
        ask: say("Move the king two squares to the right."),
        praise: say("The rook moves by itself. It all counts as one move."),
        solution: "e1g1",
        goal,
        isGuided: true,
      },
      {
        fen: "4k3/ppp5/8/8/8/8/PPP5/R3K3 w Q -",
        rule: say(
          "You can castle with either rook, but only if neither the king nor that rook has moved before.",
        ),
        ask: say("Castle to the left."),
        solution: "e1c1",
        goal,
      },
      {
        ...eitherSide,
        fen: "4k3/ppp2ppp/8/8/8/8/PPP2PPP/RN2K2R w KQ -",
        rule: say("All the squares between the king and the rook must be empty."),
        solution: "e1g1",
      },
      {
        ...eitherSide,
        fen: "4k3/ppp2ppp/8/8/2b5/8/PPP2PPP/R3K2R w KQ -",
        rule: say(
          "You cannot castle while in check, or if the king would cross or land on an attacked square.",
        ),
        solution: "e1c1",
      },
    ],
  };
}

function castles() {
  return moveThat(
    (move) => move.castling,
    say("To castle, move the king two squares towards the rook."),
  );
}

/** @returns {Lesson} */
function enPassant() {
  const otherwise = say("Move your pawn diagonally, to the square that the black pawn skipped.");
  const capture = {
    ask: say("Take the pawn en passant."),
    goal: moveThat(({ captured }) => captured, otherwise),
  };
  return {
    id: "en-passant",
    piece: "bp",
    title: say("En passant"),
    tasks: [
      {
        ...capture,
        fen: "4k3/3p4/8/4P3/8/8/8/4K3 b - -",
        lead: "d7d5",
        rule: say(
          "If a pawn goes two squares and lands beside yours, you may take it as if it had gone only one. This is called en passant.",
        ),
        solution: "e5d6",
        isGuided: true,
      },
      {
        ...capture,
        fen: "4k3/6p1/8/4pP2/8/8/8/4K3 b - -",
        lead: "g7g5",
        rule: say("En passant is allowed only at once, against the pawn that has just moved."),
        solution: "f5g6",
      },
    ],
  };
}

/** @returns {Lesson} */
function promotion() {
  const goal = moveThat(
    (move) => move.promotion === "q",
    say("Move the pawn to the last row, and choose the queen."),
  );
  return {
    id: "promotion",
    piece: "wq",
    title: say("Promotion"),
    tasks: [
      {
        fen: "8/2P5/8/6k1/8/8/8/4K3 w - -",
        rule: say(
          "A pawn that reaches the far side becomes a queen, a rook, a bishop or a knight. You choose.",
        ),
        ask: say("Turn the pawn into a queen."),
        solution: "c7c8q",
        goal,
        isGuided: true,
      },
      {
        fen: "2nr4/2P5/6k1/8/8/8/8/Q3K3 w - -",
        rule: say("A pawn can also get there by taking a piece. You may have more than one queen."),
        ask: say("Turn the pawn into a queen."),
        solution: "c7d8q",
        goal,
      },
      {
        fen: "6nr/5Ppk/6pp/8/8/8/8/4K3 w - -",
        rule: say(
          "The queen is nearly always the best choice. But here another piece wins at once.",
        ),
        ask: say("Give checkmate in one move."),
        solution: "f7f8n",
        goal: ending("checkmate"),
      },
    ],
  };
}

/** @returns {Lesson} */
function stalemate() {
  return {
    id: "stalemate",
    piece: "bk",
    title: say("Stalemate"),
    tasks: [
      {
        fen: "7k/8/8/8/8/8/6Q1/1K6 w - -",
        rule: say(
          "A player who is not in check but has no move is in stalemate. The game is then a draw: nobody wins.",
        ),
        ask: say("Leave Black without a move, but give no check."),
        praise: say(
          "The king is not attacked, but every square around him is. Your queen has won nothing.",
        ),
        solution: "g2g6",
        goal: ending("stalemate"),
        isGuided: true,
      },
      {
        fen: "7k/5K2/8/8/8/8/2Q5/8 w - -",
        rule: say(
          "When you are winning, beware of stalemate. Give check, or leave your opponent a move.",
        ),
        ask: say("Give checkmate in one move."),
        solution: "c2h2",
        goal: ending("checkmate"),
      },
    ],
  };
}

/** @returns {Lesson} */
function draws() {
  return {
    id: "draws",
    piece: "bn",
    title: say("Other draws"),
    tasks: [
      {
        fen: "8/8/5k2/8/8/2p5/3K4/8 w - -",
        rule: say(
          "It is a draw when too few pieces are left for checkmate: just the kings, or the kings and one bishop or knight.",
        ),
        ask: say("Make a draw by taking the last pawn."),
        solution: "d2c3",
        goal: ending("insufficient_material"),
      },
      {
        fen: "6k1/6p1/8/7Q/8/1q6/r7/6K1 w - -",
        rule: say(
          "It is a draw when the same position comes up three times. That can save a game that you are losing.",
        ),
        ask: say("Give check again and again."),
        praise: say("The same position has come up three times."),
        solution: "h5e8 e8h5 h5e8 e8h5",
        goal: follow("h5e8 g8h7 e8h5 h7g8 h5e8 g8h7 e8h5 h7g8"),
        isGuided: true,
      },
      {
        fen: "8/8/3k4/r7/8/6P1/4K3/8 w - - 99 90",
        rule: say(
          "It is a draw after fifty moves each without a capture or a pawn move. Here only one move is missing.",
        ),
        ask: say("Make a draw: do not move the pawn."),
        praise: say("Players can also agree to a draw at any time."),
        solution: "e2f3",
        goal: ending("fifty_moves"),
      },
    ],
  };
}

/** @returns {Lesson} */
function opening() {
  /** @param {string} moves @param {string} otherwise */
  const oneOf = (moves, otherwise) =>
    coached(moveThat(({ uci }) => moves.includes(uci), otherwise));
  return {
    id: "opening",
    piece: "wn",
    title: say("Starting a game"),
    tasks: [
      {
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        rule: say(
          "Begin with a pawn in the centre. It takes space, and opens the way for your other pieces.",
        ),
        ask: say("Move the pawn in front of your king two squares."),
        solution: "e2e4",
        goal: oneOf("e2e4", say("The pawn in front of your king stands on e2.")),
      },
      {
        fen: "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -",
        lead: "e7e5",
        rule: say(
          "Next bring out your knights and bishops. Keep the queen for later, or she will be chased around.",
        ),
        ask: say("Bring a knight towards the centre."),
        solution: "g1f3",
        goal: oneOf("g1f3 b1c3", say("A knight does the most on f3 or c3.")),
      },
      {
        fen: "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -",
        lead: "b8c6",
        rule: say("Move a new piece each time, and check that it cannot simply be taken."),
        ask: say("Bring out a bishop."),
        solution: "f1c4",
        goal: oneOf("f1e2 f1d3 f1c4 f1b5", say("The bishop on f1 is free to move.")),
      },
      {
        fen: "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq -",
        lead: "f8c5",
        rule: say("Castle early, so that your king is safe and your rook can join in."),
        ask: say("Bring your king to safety."),
        solution: "e1g1",
        goal: coached(castles()),
      },
    ],
  };
}
