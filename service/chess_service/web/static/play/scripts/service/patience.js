/**
 * How long to wait for an answer while a clock may be running.
 *
 * After a silent drop, each connection that the browser keeps for reuse may be dead, and would cost
 * one attempt its whole time. A slow network looks the same, but needs more time instead.
 */

import { authorization } from "./key.js";

const SHORTEST_MS = 2000;
const LONGEST_MS = 16_000;
const SWEEP_MS = 1000;
/** What a browser keeps to one host over HTTP/1.1. */
const CONNECTIONS = 6;

/** Requests that time out together share one. @type {Promise<unknown> | null} */
let sweep = null;

/** One request's, through all its attempts. */
export class Patience {
  limitMs = SHORTEST_MS;
  #isMeasuring = false;

  /** Prepares the next attempt, after one that got no answer in time. */
  async recover() {
    this.#measure();
    // These take all the kept connections at once, and the browser closes those that stay silent.
    sweep ??= Promise.all(Array.from({ length: CONNECTIONS }, () => isAnswered(SWEEP_MS)));
    await sweep;
    sweep = null;
  }

  /** The limit grows only if the service answers at all, so it is still short after a long drop. */
  async #measure() {
    if (this.#isMeasuring) return;
    this.#isMeasuring = true;
    if (await isAnswered(LONGEST_MS)) this.limitMs = Math.min(2 * this.limitMs, LONGEST_MS);
    this.#isMeasuring = false;
  }
}

/** Sends the cheapest request that there is. @param {number} withinMs */
async function isAnswered(withinMs) {
  const signal = AbortSignal.timeout(withinMs);
  try {
    const reply = await fetch("v1/features", {
      headers: authorization(),
      cache: "no-store",
      signal,
    });
    return Boolean(await reply.text());
  } catch {
    return false;
  }
}
