import { Chessground } from "../../node_modules/@lichess-org/chessground/dist/chessground.min.js";
import { play, post, START, showStatus } from "./service.js";

const board = Chessground(document.querySelector("#board"), {
  movable: { free: false },
  premovable: { enabled: false },
});

async function show(turn) {
  const { game, status, dests } = turn;
  const isUsersTurn = status.turn === "white" && !status.over;
  board.set({
    fen: status.fen,
    turnColor: status.turn,
    check: status.check,
    lastMove: status.last_move ? [status.last_move.from, status.last_move.to] : undefined,
    movable: {
      color: isUsersTurn ? "white" : undefined,
      dests: new Map(Object.entries(dests)),
      events: { after: async (from, to) => show(await play(turn, from, to)) },
    },
  });
  showStatus(status);
  if (!isUsersTurn && !status.over) await show(await post("ai/move", { ...game, level: 3 }));
}

await show(await post("legal-moves", START));
