/** The API key, for a service that wants one. */

import { byId, typedById } from "./dom.js";
import { recall, remember } from "./storage.js";

const dialog = typedById("key-dialog", HTMLDialogElement);
const input = typedById("key", HTMLInputElement);

/** @type {string | null} */
let key = recall("key");

/** @returns {Record<string, string>} */
export function authorization() {
  return key ? { Authorization: `Bearer ${key}` } : {};
}

/** Settles when the dialog closes. Requests that are refused together share it. */
export function askForKey() {
  if (!dialog.open) {
    byId("key-error").textContent = key ? "That key was not accepted." : "";
    input.value = "";
    dialog.showModal();
  }
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}

byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  key = input.value.trim();
  remember("key", key);
  dialog.close();
});
