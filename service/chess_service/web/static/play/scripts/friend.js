/** Play by link: reading the link that opened the page, and handing over the next one. */

import { call } from "./api.js";
import { typedById } from "./dom.js";
import { enter } from "./game.js";
import { opponentOf, state, update } from "./state.js";

/** @import { Message, Turn } from "./types.js" */

/** @param {URLSearchParams} query @param {AbortSignal} signal */
export async function openLink(query, signal) {
  // A chat may add the sentence's punctuation to a link. Whatever else is wrong, the service says.
  const token = query.get("game")?.replace(/[^0-9A-Za-z]/g, "") || "0";
  /** @type {Turn} */
  const turn = await call(`links/${token}?plies=true`, null, signal);
  const side = recipientOf(turn);
  enter(turn, {
    loaded: true,
    received: true,
    settings: { ...state.settings, mode: "friend", side, tags: {} },
    orientation: side,
    drawOffer: query.has("draw") ? opponentOf(side) : null,
  });
}

/** The sender made the last move, unless they ended the game instead. @param {Turn} turn */
function recipientOf({ game: { ending }, status }) {
  return ending ? opponentOf(ending.by ?? status.turn) : status.turn;
}

/** The link for the current turn with its buttons. @returns {Pick<Message, "link" | "actions">} */
export function linkControls() {
  if (!state.link) return {};
  const url = new URL(state.link, location.href);
  if (state.drawOffer) url.searchParams.set("draw", "offered");
  const link = url.href;
  const actions = [{ label: "Copy link", run: () => copy(link) }];
  if ("share" in navigator) actions.unshift({ label: "Share", run: () => share(link) });
  return { link, actions };
}

/** @param {string} link */
async function share(link) {
  try {
    await navigator.share({ title: "Our game of chess", url: link });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await copy(link);
  }
}

/** @param {string} link */
async function copy(link) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // Without HTTPS, as on a home network, there is only the older way.
    typedById("link", HTMLInputElement).select();
    copied = document.execCommand("copy");
  }
  const next = state.turn.status.over ? "" : " Then open the link that comes back.";
  /** @type {Message} */
  const notice = copied
    ? { title: "Link copied", text: `Paste it into a chat with your friend.${next}`, tone: "good" }
    : { title: "Copy the link below", text: `Send it to your friend.${next}` };
  update({ notice: { ...notice, ...linkControls() } });
}
