/** Taking the free seat of a room. Nothing takes it unasked, since chats open links to preview them. */

import { nameField } from "../dialogs/fields.js";
import { Sheet } from "../dialogs/sheet.js";
import { element } from "../dom.js";
import { opposite } from "../game/position.js";
import { say, sentences } from "../say.js";
import { call } from "../service/api.js";
import { randomId } from "../storage/games.js";
import { prefer, preferences } from "../storage/preferences.js";
import { Problem } from "../tasks.js";
import { describeClock } from "./time-control.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { SavedGame } from "../types.js" */

export function ownNameField() {
  return nameField(say("Your name (optional)"), "name", preferences().name);
}

/** Remembers it for later games. @param {FormData} form */
export function chosenName(form) {
  const name = String(form.get("name")).trim();
  prefer({ name });
  return name || undefined;
}

/** @param {SavedGame} saved */
export function terms({ side, clock }) {
  const colour = side === "white" ? say("You play White.") : say("You play Black.");
  return sentences(colour, describeClock(clock));
}

/** @param {OpenGame} game */
export function invite(game) {
  const name = game.saved.players?.[opposite(game.saved.side)]?.name;
  const title = name ? say("{name} invites you to play", { name }) : say("You are invited to play");
  const sheet = new Sheet("invitation", title);
  sheet.show(element("p", {}, terms(game.saved)), ownNameField());
  sheet.onSubmit(say("Join the game"), async (form) => {
    chosenName(form);
    // Saved before it is sent, so that a reply that gets lost cannot lose the seat.
    game.keep({ seat: game.saved.seat ?? Array.from({ length: 4 }, randomId).join("") });
    takeSeat(game);
  });
}

/** Joining again with the same seat changes nothing. @param {OpenGame} game */
export function takeSeat(game) {
  return game.gameTasks.run(async (signal) => {
    const { id, seat } = game.saved;
    try {
      const name = preferences().name || undefined;
      const { colour, room } = await call(`rooms/${id}/join`, { seat, name }, signal);
      game.keep({ side: colour, watching: false, players: room.players });
      game.face(colour);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "room_full")) throw error;
      game.keep({ seat: undefined });
      const text = say("Somebody else joined first. You can watch the game.");
      game.show({ notice: { title: say("The seat is taken"), text, tone: "doubtful" } });
    }
  });
}
