/** What lessons and puzzles add to the page: a card above the message, and an overview below it. */

import { byId, element, fill, setAttributes, setText } from "../dom.js";
import { say } from "../say.js";

/** @typedef {"open" | "solved" | "failed"} Result */

export class ExerciseCard {
  #figure = element("span", { class: "figure tile" });
  #title = element("h2", {});
  #dots = element("span", { class: "dots", role: "img" });
  #text = element("p", { "aria-live": "polite" });
  #card = element(
    "section",
    { id: "exercise", class: "card" },
    element("header", {}, this.#figure, this.#title, this.#dots),
    this.#text,
  );
  /** Seen only where there is room. Elsewhere a dialog has the same. */
  #overview = element("div", { id: "overview" });

  /**
   * @param {object} exercise
   * @param {string} exercise.piece Its picture.
   * @param {string} exercise.title
   * @param {string} exercise.text
   * @param {Result[]} exercise.results Of all in its series.
   * @param {number} exercise.index In that series, or past its end.
   */
  draw({ piece, title, text, results, index }) {
    if (!this.#card.isConnected) {
      byId("message").before(this.#card);
      byId("record").append(this.#overview);
    }
    setAttributes(this.#figure, { "data-piece": piece });
    setText(this.#title, title);
    setText(this.#text, text);
    const total = results.length;
    const label = say("{number} of {total}", { number: Math.min(index + 1, total), total });
    setAttributes(this.#dots, { "aria-label": label, hidden: !total });
    const dots = results.map((result, at) =>
      element("i", { class: result, "data-current": at === index }),
    );
    fill(this.#dots, ...dots);
  }

  /** @param {import("../dom.js").Child[]} parts */
  showOverview(...parts) {
    fill(this.#overview, ...parts);
  }

  remove() {
    this.#card.remove();
    this.#overview.remove();
  }
}
