import {
  Chessboard,
  COLOR,
  INPUT_EVENT_TYPE,
} from "../../node_modules/cm-chessboard/src/Chessboard.js";
import { play, post, START, showStatus } from "./service.js";

const board = new Chessboard(document.querySelector("#board"), {
  assetsUrl: "../../node_modules/cm-chessboard/assets/",
});

/** Lets the user make one of the moves in `dests`, and gives its two squares. */
function usersMove(dests) {
  return new Promise((resolve) => {
    board.enableMoveInput(({ type, squareFrom: from, squareTo: to, legalMove }) => {
      if (type === INPUT_EVENT_TYPE.moveInputStarted) return from in dests;
      if (type === INPUT_EVENT_TYPE.validateMoveInput) return dests[from].includes(to);
      if (type === INPUT_EVENT_TYPE.moveInputFinished && legalMove) {
        board.disableMoveInput();
        resolve([from, to]);
      }
    }, COLOR.white);
  });
}

let turn = await post("legal-moves", START);
for (;;) {
  const { game, status, dests } = turn;
  await board.setPosition(status.fen, true);
  showStatus(status);
  if (status.over) break;
  turn =
    status.turn === "white"
      ? await play(turn, ...(await usersMove(dests)))
      : await post("ai/move", { ...game, level: 3 });
}
