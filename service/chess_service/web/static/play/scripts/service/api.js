/** Calls the service. Every request of the page can safely be sent again. */

import { byId, setText } from "../dom.js";
import { withLanguage } from "../languages.js";
import { say } from "../say.js";
import { Problem, pause } from "../tasks.js";
import { eventsOf } from "./events.js";
import { askForKey, authorization } from "./key.js";
import { explanationOf } from "./problems.js";

const TIMEOUT_MS = 20_000;
const LONGEST_WAIT_S = 8;
const BUSY = [429, 503];

const banner = byId("connection");

/** What holds up each request that is being retried. @type {Map<unknown, string>} */
const troubles = new Map();

/**
 * A POST of `body`, which is members or a file, or else a GET. Tries until it is answered or `signal` aborts.
 * Members are sent with the page's language.
 * @param {string} route
 * @param {object | null} body
 * @param {AbortSignal} [signal]
 * @param {(name: string, data: any) => unknown} [onEvent] Asks for events. It returns the answer from the last.
 * @returns {Promise<any>}
 */
export async function call(route, body, signal, onEvent) {
  const request = Symbol(route);
  try {
    for (let failures = 0; ; ) {
      const reply = await send(route, body, signal, onEvent);
      signal?.throwIfAborted();
      if (reply?.ok && reply.json) return reply.json;
      if (reply?.status === 401) {
        await askForKey();
        continue;
      }
      const busy = reply && BUSY.includes(reply.status);
      if (reply && !busy && reply.status >= 400 && reply.status <= 500) {
        const unexplained = say("The service answered {status}.", { status: reply.status });
        throw new Problem(explanationOf(reply.json ?? {}) ?? unexplained, reply.json?.code);
      }
      reportTrouble(
        request,
        busy
          ? say("The service is busy. Trying again…")
          : say("The service cannot be reached. Trying again…"),
      );
      const seconds = reply?.retryAfter || Math.min(2 ** failures++ / 2, LONGEST_WAIT_S);
      await pause(seconds * 1000, signal);
    }
  } finally {
    reportTrouble(request, null);
  }
}

/**
 * One attempt. Null if no whole reply came in time. Each event earns more time.
 * @param {string} route
 * @param {object | null} body
 * @param {AbortSignal} [signal]
 * @param {(name: string, data: any) => unknown} [onEvent]
 */
async function send(route, body, signal, onEvent) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  let timer = setTimeout(abort, TIMEOUT_MS);
  signal?.addEventListener("abort", abort);
  const type = body instanceof Blob ? "application/x-chess-pgn" : "application/json";
  try {
    const response = await fetch(`v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: {
        ...authorization(),
        ...(onEvent && { Accept: "text/event-stream" }),
        ...(body && { "Content-Type": type }),
      },
      body: body instanceof Blob ? body : body && JSON.stringify(withLanguage(body)),
      signal: attempt.signal,
    });
    if (onEvent && response.ok && response.body) {
      for await (const { name, data } of eventsOf(response.body)) {
        clearTimeout(timer);
        timer = setTimeout(abort, TIMEOUT_MS);
        const json = data && onEvent(name, data);
        if (json) return { ok: true, status: response.status, json };
      }
      return null;
    }
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return {
      ok: response.ok,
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

/** Shows what holds `request` up, until it is reported as null. @param {unknown} request @param {string | null} text */
export function reportTrouble(request, text) {
  if (text) troubles.set(request, text);
  else troubles.delete(request);
  const [trouble] = troubles.values();
  const host = (trouble && [...document.querySelectorAll("dialog[open]")].at(-1)) || document.body;
  if (banner.parentElement !== host) host.append(banner); // or the dialog would cover it
  setText(banner, trouble ?? "");
}
