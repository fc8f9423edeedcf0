/**
 * Every word that a user sees or hears passes through here, so that gettext can translate it.
 *
 * A template is a whole sentence or label, written as a literal in the call. `{name}` stands for a
 * part, and `{Name}` for that part with a capital. Babel's extractor misses a call inside another's
 * brackets or inside a template literal, so give such a part a name first. Call these when drawing,
 * never when a module loads.
 */

/** @typedef {Record<string, string | number>} Parts */

/** @typedef {{forms: Record<string, string[]>, plurals: number[]}} Catalogue */

/** Undefined for English. @type {Catalogue | undefined} */
let catalogue;
let current = "en";

/** @param {string} code @param {Catalogue} [translations] */
export function useCatalogue(code, translations) {
  catalogue = translations;
  current = document.documentElement.lang = code;
}

/** Adds a mode's sentences, unless the language has changed meanwhile. @param {string} code @param {Catalogue} [part] */
export function extendCatalogue(code, part) {
  if (catalogue && code === current) Object.assign(catalogue.forms, part?.forms);
}

/** @param {string} template @param {Parts} [parts] */
export function say(template, parts = {}) {
  return filled(catalogue?.forms[template]?.[0] ?? template, parts);
}

/**
 * A template whose wording depends on `count`, which is also its part `{count}`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Parts} [parts]
 */
export function sayCounted(singular, plural, count, parts) {
  // Past the end of the table, a count has the form of one with the same last two digits.
  const form = catalogue?.plurals[count < 200 ? count : 100 + (count % 100)] ?? 0;
  const english = count === 1 ? singular : plural;
  return filled(catalogue?.forms[singular]?.[form] ?? english, { count, ...parts });
}

/** @param {string} template @param {Parts} parts */
function filled(template, parts) {
  return template.replace(/\{(\w+)\}/g, (_, slot) => {
    const text = String(parts[slot.toLowerCase()]);
    return /^[A-Z]/.test(slot) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  });
}

/** Puts whole sentences in a row, leaving out the absent. @param {unknown[]} all */
export function sentences(...all) {
  return all.filter(Boolean).join(" ");
}

/**
 * The code of the page's language. It is kept here, since a browser's own translator changes the
 * `lang` of the document.
 */
export function language() {
  return current;
}
