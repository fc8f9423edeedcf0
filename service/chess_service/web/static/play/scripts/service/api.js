/** Calls the service. Every request of the page can safely be sent again. */

import { byId, setText } from "../dom.js";
import { language, say } from "../say.js";
import { Problem, sleep } from "../tasks.js";
import { eventsOf } from "./events.js";
import { askForKey, authorization } from "./key.js";
import { Patience } from "./patience.js";
import { explanationOf } from "./problems.js";

/**
 * @typedef {object} Call
 * @property {string} route
 * @property {object | null} body
 * @property {AbortSignal} [signal]
 * @property {(name: string, data: any) => unknown} [onEvent]
 * @property {Patience} [patience] In place of the usual timeout.
 */

const TIMEOUT_MS = 20_000;
const LONGEST_WAIT_S = { usual: 8, urgent: 1 };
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
export function call(route, body, signal, onEvent) {
  return persist({ route, body, signal, onEvent });
}

/**
 * The same while a clock may be running, for a request with a short reply. Silence is not waited out.
 * @param {string} route
 * @param {object | null} body
 * @param {AbortSignal} signal
 */
export function callUrgently(route, body, signal) {
  return persist({ route, body, signal, patience: new Patience() });
}

/** @param {Call} request @returns {Promise<any>} */
async function persist(request) {
  const { signal, patience } = request;
  try {
    for (let failures = 0; ; ) {
      const sent = authorization();
      const attempt = new AbortController();
      const reply = await send(request, attempt);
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
      const longest = LONGEST_WAIT_S[patience ? "urgent" : "usual"];
      const seconds = reply?.retryAfter || Math.min(2 ** failures++ / 2, longest);
      await (patience && attempt.signal.aborted
        ? patience.recover()
        : sleep(seconds * 1000, signal));
      signal?.throwIfAborted();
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
 * Null if no whole reply came in time, and then `attempt` is aborted. Each event earns more time.
 * @param {Call} request
 * @param {AbortController} attempt
 */
async function send({ route, body, signal, onEvent, patience }, attempt) {
  const abort = () => attempt.abort();
  let timer = setTimeout(abort, patience?.limitMs ?? TIMEOUT_MS);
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
