/** Gives the open mode its part of the page. */

import { byId, setAttributes } from "../dom.js";
import { modeName } from "../session/modes.js";
import { page } from "../session/page.js";

export function drawMode() {
  const mode = page.game?.mode;
  setAttributes(byId("game"), { "data-mode": modeName(), "data-hides": mode?.hides?.join(" ") });
  mode?.draw?.();
}
