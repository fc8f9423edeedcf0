/** The parts that forms are made of. */

import { element } from "../dom.js";
import { say } from "../say.js";
import { colourName } from "../words.js";

/** @import { Colour } from "../types.js" */
/** @typedef {{value: string, label: string, about?: string, picture?: Element}} Option */

/** One of several, as tiles. @param {string} name @param {string} legend @param {Option[]} options @param {string} chosen */
export function radioTiles(name, legend, options, chosen) {
  const tiles = options.map(({ value, label, about, picture }) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name, value, checked: value === chosen }),
      picture,
      element("b", {}, label),
      about && element("small", {}, about),
    ),
  );
  return element("fieldset", { class: "choices", name }, element("legend", {}, legend), ...tiles);
}

/** @param {string} name @param {string} label @param {boolean} checked */
export function checkbox(name, label, checked) {
  const box = element("input", { type: "checkbox", name, checked });
  return element("label", { class: "checkbox" }, box, label);
}

/** A line of text under its label. @param {string} label @param {import("../dom.js").Attributes} attributes */
export function field(label, attributes) {
  return element("label", { class: "field" }, label, element("input", attributes));
}

/** @param {string} label @param {string} name @param {string} [value] */
export function nameField(label, name, value) {
  return field(label, { name, value, maxlength: 40, autocomplete: "off", autocapitalize: "words" });
}

/** @param {Colour} chosen */
export function sideField(chosen = "white") {
  /** @param {string} piece */
  const king = (piece) => element("span", { class: "figure", "data-piece": piece });
  const options = [
    { value: "white", label: colourName("white"), picture: king("wk") },
    { value: "random", label: say("Random"), picture: element("span", { class: "figure either" }) },
    { value: "black", label: colourName("black"), picture: king("bk") },
  ];
  return radioTiles("side", say("Your side"), options, chosen);
}

/** @param {FormData} form @returns {Colour} */
export function chosenSide(form) {
  const side = form.get("side");
  if (side === "white" || side === "black") return side;
  return Math.random() < 0.5 ? "white" : "black";
}
