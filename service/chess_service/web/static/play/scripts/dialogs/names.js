/** The dialog for the players' names, which the page shows and a PGN records. */

import { element } from "../dom.js";
import { NAME_TAG } from "../game/tags.js";
import { COLOURS } from "../position.js";
import { say } from "../say.js";
import { playerOf } from "../session/kinds.js";
import { usersSide } from "../storage/games.js";
import { setPreferences } from "../storage/preferences.js";
import { Dialog } from "../widgets/dialog.js";
import { nameField } from "../widgets/fields.js";
import { colourName } from "../words.js";

/** @param {import("../game/open-game.js").OpenGame} game */
export function openNames(game) {
  const { saved } = game;
  const user = usersSide(saved);
  const colours = COLOURS.filter((colour) => !playerOf(saved, colour).fixed);
  const fields = colours.map((colour) => {
    const label = colour === user ? say("Your name") : colourName(colour);
    return nameField(label, colour, playerOf(saved, colour).name);
  });
  const note = say("Names go into the PGN. A friend who opens your link sees yours.");

  const dialog = new Dialog("names", say("Players' names"));
  dialog.show(...fields, element("p", { class: "aside" }, note));
  dialog.onSubmit(say("Save"), async (form) => {
    const tags = { ...game.saved.tags };
    for (const colour of colours) {
      const name = String(form.get(colour)).trim();
      if (name) tags[NAME_TAG[colour]] = name;
      else delete tags[NAME_TAG[colour]];
      if (colour === user && !saved.imported) setPreferences({ name });
    }
    game.save({ tags });
  });
}
