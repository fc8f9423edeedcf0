/** The dialog for the players' names, which the page shows and a PGN records. */

import { element } from "../dom.js";
import { NAME_TAG } from "../game/tags.js";
import { say } from "../say.js";
import { prefer } from "../storage/preferences.js";
import { colourName } from "../words.js";
import { nameField } from "./fields.js";
import { Sheet } from "./sheet.js";

const COLOURS = /** @type {const} */ (["white", "black"]);

/** @param {import("../game/open-game.js").OpenGame} game */
export function openNames(game) {
  const { Kind, saved } = game;
  const user = Kind.usersSide(saved);
  const colours = COLOURS.filter((colour) => !Kind.player(saved, colour).fixed);
  const fields = colours.map((colour) => {
    const label = colour === user ? say("Your name") : colourName(colour);
    return nameField(label, colour, Kind.player(saved, colour).name);
  });
  const note = say("Names go into the PGN. A friend who opens your link sees yours.");

  const sheet = new Sheet("names", say("Players' names"));
  sheet.show(...fields, element("p", { class: "aside" }, note));
  sheet.onSubmit(say("Save"), async (form) => {
    const tags = { ...game.saved.tags };
    for (const colour of colours) {
      const name = String(form.get(colour)).trim();
      if (name) tags[NAME_TAG[colour]] = name;
      else delete tags[NAME_TAG[colour]];
      if (colour === user && !saved.imported) prefer({ name });
    }
    game.keep({ tags });
  });
}
