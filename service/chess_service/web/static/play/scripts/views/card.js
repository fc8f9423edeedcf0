/** Shows the current message with its buttons. */

import { byId, fill, setAttributes, setText } from "../dom.js";
import { page } from "../session/page.js";
import { drawButtons } from "./buttons.js";
import { currentMessage, currentQuestion } from "./message.js";

const linkField = /** @type {HTMLInputElement} */ (byId("link"));

linkField.addEventListener("focus", () => linkField.select());
addEventListener("keydown", ({ key }) => {
  const isForCard = key === "Escape" && !document.querySelector("dialog[open]");
  if (isForCard && page.game?.question) page.game.show({ question: null, notice: null });
});

export function drawCard() {
  const { title, text = "", tone, king, timer, actions = [], link = "" } = currentMessage();
  setAttributes(byId("message"), { "data-tone": tone, "data-question": !!currentQuestion() });
  setAttributes(byId("message-figure"), { hidden: !king, "data-piece": king && `${king[0]}k` });
  setText(byId("message-title"), title);
  setText(byId("message-text"), text);
  fill(byId("message-timer"), timer);
  linkField.hidden = !link;
  if (linkField.value !== link) linkField.value = link;
  drawButtons(byId("message-actions"), actions);
}
