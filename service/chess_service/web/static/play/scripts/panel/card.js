/** Shows the current message with its buttons. */

import { byId, element, setText, typedById } from "../dom.js";
import { currentMessage } from "../message.js";

const link = typedById("link", HTMLInputElement);
const buttons = byId("message-actions");

link.addEventListener("focus", () => link.select());

export function drawCard() {
  const {
    title,
    text = "",
    tone = "",
    king,
    roomy,
    actions = [],
    link: url = "",
  } = currentMessage();
  byId("message-figure").hidden = !king;
  if (king) byId("message-figure").dataset.piece = `${king[0]}k`;
  byId("message").classList.toggle("roomy", Boolean(roomy));
  byId("message").dataset.tone = tone;
  setText(byId("message-title"), title);
  setText(byId("message-text"), text);
  link.hidden = !url;
  if (link.value !== url) link.value = url;

  // Buttons are reused, so that one which has the focus keeps it.
  while (buttons.children.length > actions.length) buttons.lastElementChild?.remove();
  actions.forEach(({ label, run }, index) => {
    const button =
      buttons.querySelectorAll("button")[index] ??
      buttons.appendChild(element("button", { type: "button", class: "button" }));
    button.classList.toggle("primary", index === 0);
    setText(button, label);
    button.onclick = run;
  });
}
