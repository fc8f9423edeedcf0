/** The name of the open game's opening. */

import { redraw } from "../redraw.js";
import { language } from "../say.js";
import { Tasks } from "../tasks.js";

/** @import { OpenGame } from "./open-game.js" */

/** No named line is longer, so later moves need no request. */
const DEEPEST_PLY = 40;

/** A game goes on as well without the name, so a refusal is not shown. */
const tasks = new Tasks(() => {});
let known = { id: "", moves: "", language: "", name: "" };

/** Empty if it has none. After a move, the last name stands until the service answers. @param {OpenGame} game */
export function openingName(game) {
  const { id } = game.saved;
  const moves = game.turn.game.history?.slice(0, DEEPEST_PLY).join() ?? "";
  if (id === known.id && moves === known.moves && language() === known.language) return known.name;
  known = { id, moves, language: language(), name: id === known.id && moves ? known.name : "" };
  tasks.cancel();
  if (moves) {
    tasks.run(async (signal) => {
      const { opening } = await game.call("opening", {}, signal);
      known.name = opening?.local_name ?? opening?.name ?? "";
      redraw();
    });
  }
  return known.name;
}
