/** The API key, for a service that wants one. */

import { element } from "../dom.js";
import { say } from "../say.js";
import { readEntry, writeEntry } from "../storage/storage.js";
import { Dialog } from "../widgets/dialog.js";
import { field } from "../widgets/fields.js";

/** Requests that are refused together share one dialog. @type {Promise<void> | null} */
let asking = null;

/** @returns {Record<string, string>} */
export function authorization() {
  const key = readEntry("key");
  return key ? { Authorization: `Bearer ${key}` } : {};
}

/**
 * Settles when the dialog closes, or at once if the key has changed since the request left.
 * @param {Record<string, string>} refused The request's `authorization`.
 */
export async function askForKey(refused) {
  if (refused.Authorization !== authorization().Authorization) return;
  asking ??= openDialog().closed;
  await asking;
  asking = null;
}

function openDialog() {
  const dialog = new Dialog("key-dialog", say("This service needs a key"));
  dialog.show(
    element(
      "p",
      { class: "aside" },
      say("Ask whoever runs it for an API key. This browser will remember it."),
    ),
    field(say("API key"), {
      name: "key",
      type: "password",
      autocomplete: "off",
      required: true,
      pattern: "\\s*[!-~]+\\s*",
      title: say("Letters, digits and punctuation, without spaces"),
    }),
  );
  dialog.onSubmit(say("Use this key"), async (form) => {
    writeEntry("key", String(form.get("key")).trim());
  });
  if (readEntry("key")) dialog.showError(say("That key was not accepted."));
  return dialog;
}
