/** What the whole page shares. The views draw from it. */

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Level, Message } from "../types.js" */

export const page = {
  /** Null until the first one has loaded. */
  game: /** @type {OpenGame | null} */ (null),
  /** Why no game could be loaded. */
  failure: /** @type {Message | null} */ (null),
  levels: /** @type {Level[]} */ ([]),
  /** Whether the service has a store, and so live games. */
  hasRooms: false,
};
