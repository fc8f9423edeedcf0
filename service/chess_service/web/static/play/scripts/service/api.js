/** Calls the service. Every request of the page can safely be sent again. */

import { byId, setText } from "../dom.js";
import { language, say } from "../say.js";
import { Problem, sleep } from "../tasks.js";
import { eventsOf } from "./events.js";
import { askForKey, authorization } from "./key.js";
import { explanationOf } from "./problems.js";

const TIMEOUT_MS = 20_000;
const LONGEST_WAIT_S = 8;
const BUSY = [429, 503];

const banner = byId("connection");

/** What holds up each request that is being retried. @type {Map<unknown, string>} */
const warnings = new Map();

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
      const sent = authorization();
      const reply = await send(route, body, signal, onEvent);
      signal?.throwIfAborted();
      if (reply?.ok && reply.json) return reply.json;
      if (reply?.status === 401) {
        await askForKey(sent);
        continue;
      }
      const busy = reply && BUSY.includes(reply.status);
      if (reply && !busy && reply.status >= 400 && reply.status <= 500) {
        const unexplained = say("The service answered {status}.", { status: reply.status });
        throw new Problem(explanationOf(reply.json ?? {}) ?? unexplained, reply.json?.code);
      }
      setConnectionWarning(
        request,
        busy
          ? say("The service is busy. Trying again…")
          : say("The service cannot be reached. Trying again…"),
      );
      const seconds = reply?.retryAfter || Math.min(2 ** failures++ / 2, LONGEST_WAIT_S);
      await sleep(seconds * 1000, signal);
    }
  } finally {
    setConnectionWarning(request, null);
  }
}

/** @param {import("../types.js").Game} game @param {AbortSignal} signal @returns {Promise<import("../types.js").Turn>} */
export function loadTurn(game, signal) {
  return call("legal-moves", { ...game, plies: true }, signal);
}

/** A route that answers in the page's language, for a request that has no JSON. @param {string} route */
export function inLanguage(route) {
  if (language() === "en") return route;
  return `${route}${route.includes("?") ? "&" : "?"}language=${language()}`;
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
  const members = language() === "en" ? body : { language: language(), ...body };
  const type = body instanceof Blob ? "application/x-chess-pgn" : "application/json";
  try {
    const response = await fetch(`v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: {
        ...authorization(),
        ...(onEvent && { Accept: "text/event-stream" }),
        ...(body && { "Content-Type": type }),
      },
      body: body instanceof Blob ? body : body && JSON.stringify(members),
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
export function setConnectionWarning(request, text) {
  if (text) warnings.set(request, text);
  else warnings.delete(request);
  const [warning] = warnings.values();
  const host = (warning && [...document.querySelectorAll("dialog[open]")].at(-1)) || document.body;
  if (banner.parentElement !== host) host.append(banner); // or the dialog would cover it
  setText(banner, warning ?? "");
}
