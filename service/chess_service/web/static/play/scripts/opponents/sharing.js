/** Handing a link to a friend. */

import { byId } from "../dom.js";
import { say } from "../say.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Message } from "../types.js" */

/** The link with its buttons. @param {OpenGame} game @param {string} link @returns {Pick<Message, "link" | "actions">} */
export function linkToShare(game, link) {
  const actions = [{ label: say("Copy link"), run: () => copy(game) }];
  if ("share" in navigator) actions.unshift({ label: say("Share"), run: () => share(game, link) });
  return { link, actions };
}

/** @param {OpenGame} game @param {string} link */
async function share(game, link) {
  try {
    await navigator.share({ title: say("Our game of chess"), url: link });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await copy(game);
  }
}

/** @param {OpenGame} game */
async function copy(game) {
  const copied = await copyFrom(/** @type {HTMLInputElement} */ (byId("link")));
  const title = copied ? say("Link copied") : say("Copy the link below");
  const text = say("Paste it into a chat with your friend.");
  game.show({ notice: { title, text, tone: copied ? "good" : undefined } });
}

/** Whether the field's text is now on the clipboard. If not, it is selected. @param {HTMLInputElement} field */
export async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Without HTTPS, as on a home network, there is only the older way.
    field.select();
    return document.execCommand("copy");
  }
}
