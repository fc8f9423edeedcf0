/** Line drawings on a grid of 24 by 24. */

import { svgElement } from "./dom.js";

const PATHS = {
  back: "M14.5 6l-6 6 6 6",
  bin: "M5 7h14M9.5 7V4.5h5V7M7 7l.8 12.5h8.4L17 7M10.5 10.5V16M13.5 10.5V16",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  coach:
    "M6 4.5h12a2.5 2.5 0 0 1 2.5 2.5v7a2.5 2.5 0 0 1-2.5 2.5h-6l-4.5 4v-4H6A2.5 2.5 0 0 1 3.5 14V7A2.5 2.5 0 0 1 6 4.5zM8 9h8M8 12.3h5",
  code: "M8.5 7.5 4 12l4.5 4.5M15.5 7.5 20 12l-4.5 4.5",
  computer:
    "M8 6h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zM10 10h4v4h-4zM9.5 3v3M14.5 3v3M9.5 18v3M14.5 18v3M3 9.5h3M3 14.5h3M18 9.5h3M18 14.5h3",
  draw: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM8.5 10h7M8.5 14h7",
  first: "M7 6v12M17 6l-6 6 6 6",
  flag: "M5.5 21V4.5c5-2.5 8 2.5 13.5 0v9.5c-5.5 2.5-8.5-2.5-13.5 0",
  flip: "M8 19V5M4.5 8.5 8 5l3.5 3.5M16 5v14M12.5 15.5 16 19l3.5-3.5",
  games: "M4.5 4.5h6v6h-6zM13.5 4.5h6v6h-6zM4.5 13.5h6v6h-6zM13.5 13.5h6v6h-6z",
  globe:
    "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM3.5 12h17M12 3.5c-5 4.5-5 12.5 0 17 5-4.5 5-12.5 0-17z",
  graph: "M4 4.5v15h16M7.5 15l3.5-5.5 3.5 3.5 4.5-7",
  hint: "M9.3 17c0-3-3.3-3.8-3.3-8a6 6 0 0 1 12 0c0 4.2-3.3 5-3.3 8zM10 20.5h4",
  last: "M17 6v12M7 6l6 6-6 6",
  link: "M9.5 14.5l5-5M10.5 7l2-2a4.6 4.6 0 0 1 6.5 6.5l-2 2M13.5 17l-2 2A4.6 4.6 0 0 1 5 12.5l2-2",
  menu: "M4.5 7h15M4.5 12h15M4.5 17h15",
  name: "M12 4.5a3.6 3.6 0 1 0 0 7.2 3.6 3.6 0 0 0 0-7.2zM5 19.5c.6-6.7 13.4-6.7 14 0",
  next: "M9.5 6l6 6-6 6",
  phone: "M8.5 3.5h7a2 2 0 0 1 2 2v13a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-13a2 2 0 0 1 2-2zM11 17.3h2",
  plus: "M12 5v14M5 12h14",
  save: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.2 4.2 0 0 1 0 6M18 6.5a7.8 7.8 0 0 1 0 11",
  two: "M9 5a3.3 3.3 0 1 0 0 6.6A3.3 3.3 0 0 0 9 5zM3 19.5c.5-6.5 11.5-6.5 12 0M15.5 5.2c3.7.9 3.7 5.3 0 6.2M17.5 14.8c2 .7 3.3 2.2 3.5 4.7",
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10.5a5.2 5.2 0 0 1 0 10.4H10",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const path = svgElement("path", { d: PATHS[name] });
  return svgElement("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}
