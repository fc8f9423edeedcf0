/**
 * Keeps values in the browser. Each tab has its own, so that two games can be open at once, and a
 * new tab starts with the latest of any.
 */

const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** Services under different prefixes of one host keep apart. @param {string} name */
const keyOf = (name) => `chess-service:${location.pathname}:${name}`;

/** @param {string} name @returns {any} */
export function recall(name) {
  for (const area of AREAS) {
    try {
      const text = window[area].getItem(keyOf(name));
      if (text) return JSON.parse(text);
    } catch {
      // Storage is blocked or damaged, which is the same as empty.
    }
  }
  return null;
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  for (const area of AREAS) {
    try {
      window[area].setItem(keyOf(name), JSON.stringify(value));
    } catch {
      // Storage is blocked or full. The game goes on without it.
    }
  }
}
