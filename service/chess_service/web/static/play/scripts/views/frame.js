/** The words of `index.html`, the tab's title, and the warning that games are not being saved. */

import { byId, setAttributes, setText } from "../dom.js";
import { say } from "../say.js";
import { page } from "../session/page.js";
import { isAllSaved } from "../storage/storage.js";

export function drawFrame() {
  const news = page.game?.wording.tabTitle?.();
  document.title = news ? say("● {news} · Chess", { news }) : say("Chess");
  const texts = {
    heading: say("Chess"),
    "board-help": say(
      "Arrow keys go from square to square. Enter picks up a piece and puts it down. Escape lets it go.",
    ),
    unsaved: isAllSaved() ? "" : say("This browser cannot save. Download the PGN to keep a game."),
  };
  const labels = {
    message: say("State of the game"),
    link: say("Link for your friend"),
    tools: say("Actions"),
    record: say("Moves"),
  };
  for (const [id, text] of Object.entries(texts)) setText(byId(id), text);
  for (const [id, label] of Object.entries(labels))
    setAttributes(byId(id), { "aria-label": label });
  setAttributes(byId("moves"), { "data-empty": say("No moves yet") });
  setAttributes(byId("game"), { "aria-busy": String(!page.game) });
}
