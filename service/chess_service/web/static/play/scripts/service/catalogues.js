/** Fetches the page's translations. Those that only a mode says are a part of their own. */

/** @import { Catalogue } from "../say.js" */

const TIMEOUT_MS = 10_000;

/** Undefined for English. @param {string} code @param {string} [mode] @returns {Promise<Catalogue | undefined>} */
export async function fetchCatalogue(code, mode) {
  if (code === "en") return undefined;
  const url = new URL(`../../languages/${mode ? `${code}.${mode}` : code}.json`, import.meta.url);
  // Every failure is a `TypeError`, as that of a script is.
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  if (!response?.ok) throw new TypeError(`${url} did not load.`);
  return response.json();
}
