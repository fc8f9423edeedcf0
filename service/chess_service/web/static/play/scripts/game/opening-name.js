/** The name of the open game's opening. */

import { redraw } from "../redraw.js";
import { Tasks } from "../tasks.js";

/** @import { OpenGame } from "./open-game.js" */

/** No named line is longer, so later moves need no request. */
const DEEPEST_PLY = 40;

/** A game goes on as well without the name, so a refusal is not shown. */
const tasks = new Tasks(() => {});
let known = { id: "", moves: "", name: "" };

/** Empty if it has none. After a move, the last name stands until the service answers. @param {OpenGame} game */
export function openingName(game) {
  const { id } = game.saved;
  const moves = game.turn.game.history?.slice(0, DEEPEST_PLY).join() ?? "";
  if (id === known.id && moves === known.moves) return known.name;
  known = { id, moves, name: id === known.id && moves ? known.name : "" };
  tasks.cancel();
  if (moves) {
    tasks.run(async (signal) => {
      known.name = (await game.call("opening", {}, signal)).opening?.name ?? "";
      redraw();
    });
  }
  return known.name;
}
