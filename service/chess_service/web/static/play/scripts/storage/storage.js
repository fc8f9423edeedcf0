/**
 * Keeps values in the browser, where all its tabs share them. What the browser will not take is
 * held in memory instead, so that play goes on for as long as the tab is open.
 */

import { redraw } from "../redraw.js";

/** Services under different prefixes of one host keep apart. */
export const PREFIX = `chess-service:${location.pathname}:`;

/** The JSON of each value that could not be saved. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name @returns {any} Null if it is absent or damaged, or storage is blocked. */
export function readEntry(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function writeEntry(name, value) {
  unsaved.set(name, JSON.stringify(value));
  flush();
}

/** @param {string} name */
export function removeEntry(name) {
  unsaved.delete(name);
  if (savedNames().includes(name)) localStorage.removeItem(PREFIX + name);
  flush();
}

export function entryNames() {
  return [...new Set([...savedNames(), ...unsaved.keys()])];
}

export function isAllSaved() {
  return unsaved.size === 0;
}

/** Calls `listener` whenever another tab may have changed a value. @param {() => void} listener */
export function onStorageChange(listener) {
  addEventListener("storage", listener);
  // A tab that slept, or that the Back button brings back, has missed those events.
  addEventListener("pageshow", listener);
  document.addEventListener("visibilitychange", listener);
}

function flush() {
  for (const [name, text] of unsaved) {
    try {
      localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    } catch {
      // Storage is blocked or full. The page says so, and the next change tries again.
    }
  }
  queueMicrotask(redraw);
}

function savedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
