/** A dialog: a sheet that rises from the foot of a phone, and a window on a larger screen. */

import { button, element, fill } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../say.js";
import { Tasks } from "../tasks.js";

export class Dialog {
  /** Cancelled when it closes. A refusal is shown at its foot. */
  tasks = new Tasks((problem) => this.showError(problem.message));
  #body = element("div", { class: "dialog-body" });
  #error = element("p", { class: "error", role: "alert" });
  #footer = element("footer", {}, this.#error);
  #form;
  #dialog;

  /** @param {string} id @param {string} title */
  constructor(id, title) {
    const close = button({ "aria-label": say("Close") }, () => this.close(), icon("close"));
    const header = element(
      "header",
      {},
      element("h2", { tabindex: -1, autofocus: true }, title),
      close,
    );
    this.#form = element("form", {}, header, this.#body, this.#footer);
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#dialog = element("dialog", { id, "aria-label": title }, this.#form);
    // The form fills the dialog, so a press on the dialog itself is on its backdrop. Both ends of
    // the click must be there, or selecting text could close it.
    this.#dialog.onpointerdown = ({ target }) => {
      this.#dialog.onclick = target === this.#dialog ? () => this.close() : null;
    };
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => {
      this.#dialog.onclose = () => {
        this.close();
        resolve();
      };
    });
  }

  /** Opens it with these parts, or replaces those it has. @param {import("../dom.js").Child[]} parts */
  show(...parts) {
    fill(this.#body, ...parts);
    if (!this.#dialog.open) document.body.appendChild(this.#dialog).showModal();
  }

  /**
   * Adds the button that sends the form. The dialog closes once `work` has succeeded.
   * @param {string} label
   * @param {(form: FormData, signal: AbortSignal) => Promise<unknown>} work
   */
  onSubmit(label, work) {
    this.#footer.append(element("button", { class: "button primary" }, label));
    this.#form.addEventListener("submit", () => {
      this.showError("");
      this.tasks.replace(async (signal) => {
        if ((await work(new FormData(this.#form), signal)) !== STAY_OPEN) this.close();
      });
    });
  }

  /** @param {string} text */
  showError(text) {
    this.#error.textContent = text;
  }

  close() {
    this.tasks.cancel();
    this.#dialog.close();
    this.#dialog.remove();
  }
}

/** What a dialog's work returns when the user has backed out of a further question. */
export const STAY_OPEN = Symbol("stay open");
