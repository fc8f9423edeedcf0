/** A friend who plays live, in a room that the service keeps. */

import { say } from "../say.js";
import { call } from "../service/api.js";
import { page } from "../session/page.js";
import { hasEnded } from "../storage/games.js";
import { chosenSide, sideField } from "../widgets/fields.js";
import { colourName } from "../words.js";
import { permissions } from "./permissions.js";
import { refreshRooms } from "./refresh.js";
import { savedPartOf } from "./room.js";
import { chosenName, ownNameField } from "./seat.js";
import { chosenClock, clockFields } from "./time-control.js";
import { LiveTransport } from "./transport.js";
import { wording } from "./wording.js";

/** @type {import("../session/kinds.js").Kind} */
export const liveFriend = {
  opponent(game) {
    const transport = new LiveTransport(game);
    return { transport, wording: wording(transport), permissions: permissions(transport) };
  },
  form(like) {
    if (!page.hasRooms) return null;
    return {
      icon: "link",
      label: say("A friend"),
      about: say("live, by link"),
      insteadOf: "link",
      fields: [ownNameField(), ...clockFields(), sideField(like?.side)],
      choices: async (form, turn, signal) => {
        const side = chosenSide(form);
        const members = { colour: side, name: chosenName(form), clock: chosenClock(form) };
        const { room, seat } = await call("rooms", { ...turn.game, ...members }, signal);
        return { ...savedPartOf(room), seat, side, imported: false };
      },
    };
  },
  player(saved, colour) {
    const { players, side, watching, closed } = saved;
    const player = players?.[colour];
    if (!player && (hasEnded(saved) || closed)) return { label: colourName(colour), fixed: true };
    if (!player) return { label: say("Waiting for a player…"), fixed: true };
    const name = player.name?.trim() || undefined;
    const role = colour === side ? say("You") : say("Your opponent");
    return { name, label: name ?? (watching ? colourName(colour) : role), fixed: true };
  },
  refresh: refreshRooms,
};
