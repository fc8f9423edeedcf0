/** The API key, for a service that wants one. */

import { field } from "../dialogs/fields.js";
import { Sheet } from "../dialogs/sheet.js";
import { element } from "../dom.js";
import { say } from "../say.js";
import { recall, remember } from "../storage/storage.js";

/** Requests that are refused together share one dialog. @type {Promise<void> | null} */
let asking = null;

/** @returns {Record<string, string>} */
export function authorization() {
  const key = recall("key");
  return key ? { Authorization: `Bearer ${key}` } : {};
}

/** Settles when the dialog closes. */
export async function askForKey() {
  asking ??= openDialog().closed;
  await asking;
  asking = null;
}

function openDialog() {
  const sheet = new Sheet("key-dialog", say("This service needs a key"));
  sheet.show(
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
  sheet.onSubmit(say("Use this key"), async (form) => {
    remember("key", String(form.get("key")).trim());
  });
  if (recall("key")) sheet.complain(say("That key was not accepted."));
  return sheet;
}
