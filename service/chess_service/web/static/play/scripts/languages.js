/** Which language the page speaks: the one that the user chose, or else the browser's. */

import { language, useCatalogue } from "./say.js";
import { preferences } from "./storage/preferences.js";

const ENGLISH = "en";
const TIMEOUT_MS = 10_000;

/** The service lists them in `index.html`. */
export const LANGUAGES = (document.documentElement.dataset.languages || ENGLISH).split(" ");

export function wantedLanguage() {
  const tags = [preferences().language, ...navigator.languages];
  const wishes = tags.flatMap((tag) => [tag, String(tag).split("-")[0]]);
  return wishes.find((wish) => LANGUAGES.includes(wish)) ?? ENGLISH;
}

/** False if its catalogue did not come, and the page speaks as before. @param {string} code */
export async function speak(code) {
  if (code === language()) return true;
  try {
    useCatalogue(code, code === ENGLISH ? undefined : await fetchCatalogue(code));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} code */
async function fetchCatalogue(code) {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(new URL(`../languages/${code}.json`, import.meta.url), { signal });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** A route that answers in the page's language, for a request that has no JSON. @param {string} route */
export function inLanguage(route) {
  if (language() === ENGLISH) return route;
  return `${route}${route.includes("?") ? "&" : "?"}language=${language()}`;
}

/** The same for a request's members. @param {object} members */
export function withLanguage(members) {
  return language() === ENGLISH ? members : { language: language(), ...members };
}
