/** The name of the open game's opening, or of the variation on the board. */

import { redraw } from "../redraw.js";
import { language } from "../say.js";
import { call } from "../service/api.js";
import { Tasks } from "../tasks.js";

/** @import { OpenGame } from "./open-game.js" */

/** No named line is longer, so later moves need no request. */
const DEEPEST_PLY = 40;

/** A game goes on as well without the name, so a refusal is not shown. */
const tasks = new Tasks(() => {});
let known = { key: "", moves: "", name: "" };

/** Empty if it has none. After a move, the last name stands until the service answers. @param {OpenGame} game */
export function openingName(game) {
  const key = `${game.saved.id} ${language()}`;
  const line = game.isInVariation ? game.gameAt(game.node) : game.turn.game;
  const moves = line.history?.slice(0, DEEPEST_PLY).join() ?? "";
  if (key === known.key && moves === known.moves) return known.name;
  known = { key, moves, name: key === known.key && moves ? known.name : "" };
  tasks.cancel();
  if (moves) {
    tasks.run(async (signal) => {
      const { opening } = await call("opening", line, signal);
      known.name = opening?.local_name ?? opening?.name ?? "";
      redraw();
    });
  }
  return known.name;
}
