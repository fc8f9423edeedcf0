/** The play page. It knows no rules: all that it shows comes from the public API. */

import { drawBoard } from "./board/board.js";
import { listenToKeyboard } from "./board/keyboard.js";
import { listenToPointer } from "./board/pointer.js";
import { byId } from "./dom.js";
import { drawCard } from "./panel/card.js";
import { drawMoves, listenToSteps } from "./panel/moves.js";
import { drawPlayers } from "./panel/players.js";
import { drawTools, listenToTools } from "./panel/tools.js";
import { startSession } from "./session.js";
import { follow, state } from "./state.js";

listenToPointer();
listenToKeyboard();
listenToSteps();
listenToTools();

for (const draw of [drawBoard, drawPlayers, drawCard, drawTools, drawMoves]) follow(draw);
follow(() => byId("game").setAttribute("aria-busy", String(!state.loaded)));

startSession();
