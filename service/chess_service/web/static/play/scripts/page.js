/** What the whole page shares. The views draw from it, and `redraw` tells them to. */

/** @import { OpenGame } from "./game/open-game.js" */
/** @import { Level, Message } from "./types.js" */

export const page = {
  /** Null until the first one has loaded. */
  game: /** @type {OpenGame | null} */ (null),
  /** Why no game could be loaded. */
  failure: /** @type {Message | null} */ (null),
  levels: /** @type {Level[]} */ ([]),
  /** Whether the service has a store, and so live games. */
  hasRooms: false,
};

/** @type {(() => void)[]} */
const views = [];

/** Calls `draw` now and after every change. @param {() => void} draw */
export function follow(draw) {
  views.push(draw);
  draw();
}

export function redraw() {
  for (const draw of views) draw();
}
