/** Taking the free seat of a room. Nothing takes it unasked, since chats open links to preview them. */

import { element } from "../dom.js";
import { opposite } from "../position.js";
import { say, sentences } from "../say.js";
import { call } from "../service/api.js";
import { randomId } from "../storage/games.js";
import { preferences, setPreferences } from "../storage/preferences.js";
import { isProblem } from "../tasks.js";
import { Dialog } from "../widgets/dialog.js";
import { nameField } from "../widgets/fields.js";
import { describeClock } from "./time-control.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { SavedGame } from "../types.js" */

export function ownNameField() {
  return nameField(say("Your name (optional)"), "name", preferences().name);
}

/** Remembers it for later games. @param {FormData} form */
export function chosenName(form) {
  const name = String(form.get("name")).trim();
  setPreferences({ name });
  return name || undefined;
}

/** @param {SavedGame} saved */
export function describeSeat({ side, clock, game }) {
  const colour = side === "white" ? say("You play White.") : say("You play Black.");
  const variant = game.variant === "chess960" && say("It is Chess960, with a shuffled back rank.");
  return sentences(variant, colour, describeClock(clock));
}

/** @param {OpenGame} game */
export function openInvitation(game) {
  const name = game.saved.players?.[opposite(game.saved.side)]?.name;
  const title = name ? say("{name} invites you to play", { name }) : say("You are invited to play");
  const dialog = new Dialog("invitation", title);
  const warning = say(
    "If you sent this invitation, joining would take your friend's seat. Choose “Continue on another device” where you made it.",
  );
  dialog.show(
    element("p", {}, describeSeat(game.saved)),
    ownNameField(),
    element("p", { class: "aside" }, warning),
  );
  dialog.onSubmit(say("Join the game"), async (form) => {
    chosenName(form);
    // Saved before it is sent, so that a reply that gets lost cannot lose the seat.
    game.save({ seat: game.saved.seat ?? Array.from({ length: 4 }, randomId).join("") });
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
      game.save({ side: colour, watching: false, players: room.players });
      game.setOrientation(colour);
    } catch (error) {
      if (!isProblem(error, "room_full", "game_over")) throw error;
      game.save({ seat: undefined });
      if (isProblem(error, "game_over")) return;
      const text = say("Somebody else joined first. You can watch the game.");
      game.show({ notice: { title: say("The seat is taken"), text, tone: "warning" } });
    }
  });
}
