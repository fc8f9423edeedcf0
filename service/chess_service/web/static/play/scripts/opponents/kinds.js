/** The kinds of opponent, by the name under which a game is saved. */

import { Computer } from "./computer.js";
import { FriendByLink } from "./link.js";
import { FriendInRoom } from "./room.js";
import { SameDevice } from "./same-device.js";

/** @type {Record<string, typeof import("./opponent.js").Opponent>} */
export const KINDS = {
  computer: Computer,
  room: FriendInRoom,
  link: FriendByLink,
  "same-device": SameDevice,
};
