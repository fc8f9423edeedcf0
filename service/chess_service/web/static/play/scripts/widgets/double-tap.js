/**
 * A button often gives way to another, as when a dialog closes or the card asks a question. The
 * second half of a double tap must not press what has taken its place.
 */

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

/** @type {{click: MouseEvent, button: Element, label: string | null} | null} */
let last = null;

export function ignoreDoubleTaps() {
  addEventListener("click", guard, { capture: true });
}

/** @param {MouseEvent} click */
function guard(click) {
  // The keyboard and screen readers click without a pointer.
  if (!click.detail || !(click.target instanceof Element)) return;
  const button = click.target.closest("button");
  const label = button?.textContent ?? null;
  if (last && isDouble(last.click, click) && (button !== last.button || label !== last.label)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else {
    last = button && { click, button, label };
  }
}

/** @param {MouseEvent} first @param {MouseEvent} second */
function isDouble(first, second) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}
