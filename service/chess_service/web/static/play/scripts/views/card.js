/** Shows the current message with its buttons. */

import { byId, setAttributes, setText } from "../dom.js";
import { page } from "../session/page.js";
import { drawButtons } from "./buttons.js";
import { currentMessage } from "./message.js";

const linkField = /** @type {HTMLInputElement} */ (byId("link"));

linkField.addEventListener("focus", () => linkField.select());

export function drawCard() {
  const { title, text = "", tone, king, actions = [], link = "" } = currentMessage();
  setAttributes(byId("message"), { "data-tone": tone, "data-question": !!page.game?.question });
  setAttributes(byId("message-figure"), { hidden: !king, "data-piece": king && `${king[0]}k` });
  setText(byId("message-title"), title);
  setText(byId("message-text"), text);
  linkField.hidden = !link;
  if (linkField.value !== link) linkField.value = link;
  drawButtons(byId("message-actions"), actions);
}
