/**
 * Every word that a user sees or hears passes through here, so that gettext can translate it.
 *
 * A template is a whole sentence or label, written as a literal in the call. `{name}` stands for a
 * part, and `{Name}` for that part with a capital. Babel's extractor misses a call inside another's
 * brackets or inside a template literal, so give such a part a name first. Call these when drawing,
 * never when a module loads.
 */

/** @typedef {Record<string, string | number>} Parts */

/** @param {string} template @param {Parts} [parts] */
export function say(template, parts = {}) {
  return template.replace(/\{(\w+)\}/g, (_, slot) => {
    const text = String(parts[slot.toLowerCase()]);
    return /^[A-Z]/.test(slot) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  });
}

/**
 * A template whose wording depends on `count`, which is also its part `{count}`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Parts} [parts]
 */
export function sayCounted(singular, plural, count, parts) {
  return say(count === 1 ? singular : plural, { count, ...parts });
}

/** Puts whole sentences in a row, leaving out the absent. @param {unknown[]} all */
export function sentences(...all) {
  return all.filter(Boolean).join(" ");
}

/** The language of the page, for dates and lists. */
export function language() {
  return document.documentElement.lang;
}
