/** Buttons for actions. One that cannot act now looks so, and says why when it is pressed. */

import { element, fill, setAttributes } from "../dom.js";
import { icon } from "../icons.js";
import { page } from "../session/page.js";

/** @import { Action } from "../types.js" */

/**
 * Makes `row` hold a button for each action. Buttons are reused, and left alone where nothing has
 * changed, so that a redraw disturbs neither the focus nor a press.
 * @param {HTMLElement} row
 * @param {Action[]} actions
 */
export function drawButtons(row, actions) {
  while (row.children.length > actions.length) row.lastElementChild?.remove();
  actions.forEach((action, index) => {
    const { label, refusal, idle, pressed } = action;
    const button =
      row.querySelectorAll("button")[index] ??
      row.appendChild(element("button", { type: "button" }));
    if (button.textContent !== label) {
      fill(button, action.icon && icon(action.icon), element("span", {}, label));
    }
    setAttributes(button, {
      title: action.icon && label,
      "aria-disabled": Boolean(refusal || idle) && "true",
      "aria-pressed": pressed?.toString(),
    });
    button.onclick = () => (refusal ? page.game?.refuse(refusal) : idle || action.run());
  });
}
