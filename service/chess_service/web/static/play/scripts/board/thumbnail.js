/** A small board that is only a picture. */

import { element } from "../dom.js";
import { placeOf, put } from "./geometry.js";

/** @param {import("../types.js").Placement} placement @param {import("../types.js").Colour} orientation */
export function thumbnail(placement, orientation) {
  const figures = [...placement].map(([square, piece]) =>
    put(element("span", { class: "piece", "data-piece": piece }), placeOf(square, orientation)),
  );
  return element("span", { class: "thumbnail", "aria-hidden": "true" }, ...figures);
}
