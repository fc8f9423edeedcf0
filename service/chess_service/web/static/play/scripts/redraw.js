/** Every view redraws after every change. */

/** @type {(() => void)[]} */
const views = [];

/** Calls `draw` now and after every change. @param {() => void} draw */
export function addView(draw) {
  views.push(draw);
  draw();
}

export function redraw() {
  for (const draw of views) draw();
}
