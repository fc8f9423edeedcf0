/** Calls the service. It keeps no state, so any request can safely be sent again. */

import { byId, setText } from "./dom.js";
import { askForKey, authorization } from "./key.js";
import { pause } from "./pause.js";

const TIMEOUT_MS = 20_000;
const LONGEST_WAIT_S = 8;
const BUSY = [429, 503];

/** The service, or something before it, turned a request down for good. */
export class Problem extends Error {}

/** What holds up each request that is being retried. @type {Map<symbol, string>} */
const troubles = new Map();

/**
 * A POST of `body`, or a GET without one. Tries until it is answered or `signal` aborts.
 * @param {string} route
 * @param {object | null} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  const request = Symbol(route);
  try {
    for (let failures = 0; ; ) {
      const reply = await send(route, body, signal);
      signal?.throwIfAborted();
      if (reply?.status === 200 && reply.json) return reply.json;
      if (reply?.status === 401) {
        await askForKey();
        continue;
      }
      const busy = reply && BUSY.includes(reply.status);
      if (reply && !busy && reply.status >= 400 && reply.status <= 500) {
        throw new Problem(reply.json?.detail ?? `The service answered ${reply.status}.`);
      }
      troubles.set(request, busy ? "The service is busy." : "The service cannot be reached.");
      showTrouble();
      const seconds = reply?.retryAfter || Math.min(2 ** failures++ / 2, LONGEST_WAIT_S);
      await pause(seconds * 1000, signal);
    }
  } finally {
    troubles.delete(request);
    showTrouble();
  }
}

/**
 * One attempt. Null if no whole reply came in time.
 * @param {string} route
 * @param {object | null} body
 * @param {AbortSignal} [signal]
 */
async function send(route, body, signal) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, TIMEOUT_MS);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(`v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: { ...authorization(), ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      signal: attempt.signal,
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return {
      status: response.status,
      retryAfter: Number(response.headers.get("Retry-After")),
      json: isJson ? await response.json() : null,
    };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

function showTrouble() {
  const [trouble] = troubles.values();
  const banner = byId("connection");
  const host = (trouble && document.querySelector("dialog[open]")) || document.body;
  if (banner.parentElement !== host) host.append(banner); // or the dialog would cover it
  setText(banner, trouble ? `${trouble} Your game is safe. Trying again…` : "");
}
