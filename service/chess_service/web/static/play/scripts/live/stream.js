/** Follows a room's events through every break. */

import { say } from "../say.js";
import { inLanguage, setConnectionWarning } from "../service/api.js";
import { eventsOf } from "../service/events.js";
import { askForKey, authorization } from "../service/key.js";
import { sleep } from "../tasks.js";

/** @import { Room } from "../types.js" */

/** The service sends a heartbeat every 10 seconds. */
const SILENCE_MS = 25_000;
const FIRST_EVENT_MS = 8000;
/** An event leaves the service no later than the reply to the request that caused it. */
const OVERDUE_MS = 1500;
/** A break that mends sooner is not worth a word. */
const WARN_AFTER_MS = 700;
/** A clock may be running, so the waits between attempts stay short. */
const BACKOFF_MS = [100, 500, 1000, 2000];
/** Told by their codes, since a proxy may answer 404 while the service restarts. */
const GONE = ["not_found", "rooms_disabled"];

export class RoomStream {
  #id;
  #onRoom;
  #attempt = new AbortController();
  #version = 0;
  #failures = 0;
  /** When to give the attempt up, by `Date.now`, which unlike a timer goes on while a device sleeps. */
  #deadline = 0;
  /** When the stream broke, or null while it works. @type {number | null} */
  #brokenAt = Date.now();

  /** @param {string} id @param {(room: Room, isFirst: boolean) => void} onRoom */
  constructor(id, onRoom) {
    this.#id = id;
    this.#onRoom = onRoom;
  }

  /** Returns only if the service no longer has the room. @param {AbortSignal} signal */
  async follow(signal) {
    const reconnect = () => this.#attempt.abort();
    signal.addEventListener("abort", reconnect);
    for (const change of ["online", "offline"]) addEventListener(change, reconnect, { signal });
    // A phone that slept may hold a dead connection, and its clocks have stood still.
    document.addEventListener("visibilitychange", () => document.hidden || reconnect(), { signal });
    const watch = setInterval(() => this.#check(), WARN_AFTER_MS / 2);
    try {
      for (;;) {
        const sent = authorization();
        const refusal = await this.#connect();
        signal.throwIfAborted();
        if (GONE.includes(refusal)) return;
        if (refusal === "unauthorized") await askForKey(sent);
        this.#brokenAt ??= Date.now();
        const wait = BACKOFF_MS[Math.min(this.#failures++, BACKOFF_MS.length - 1)];
        // Spread out, or all the pages of a restarted server would return at one instant.
        await sleep(wait * (0.5 + Math.random() / 2), signal);
      }
    } finally {
      clearInterval(watch);
      setConnectionWarning(this, null);
    }
  }

  /** Reconnects unless this version, which a reply has shown to exist, arrives soon. @param {number} version */
  expect(version) {
    const attempt = this.#attempt;
    setTimeout(() => this.#version < version && !this.#brokenAt && attempt.abort(), OVERDUE_MS);
  }

  #check() {
    if (Date.now() > this.#deadline) this.#attempt.abort();
    const isNoticeable = this.#brokenAt && Date.now() - this.#brokenAt > WARN_AFTER_MS;
    if (isNoticeable) setConnectionWarning(this, say("Reconnecting…"));
  }

  /** Reads one connection to its end, or gives the code of the service's refusal. */
  async #connect() {
    this.#attempt = new AbortController();
    this.#deadline = Date.now() + FIRST_EVENT_MS;
    const response = await fetch(inLanguage(`v1/rooms/${this.#id}/events?plies=true`), {
      headers: authorization(),
      cache: "no-store",
      signal: this.#attempt.signal,
    }).catch(() => null);
    if (!response?.ok || !response.body) return (await response?.json().catch(() => null))?.code;
    for await (const { data } of eventsOf(response.body)) {
      if (this.#attempt.signal.aborted) return;
      this.#deadline = Date.now() + SILENCE_MS;
      if (data) this.#deliver(data);
    }
  }

  /** @param {Room} room */
  #deliver(room) {
    const isFirst = this.#brokenAt !== null;
    this.#version = room.version;
    this.#failures = 0;
    this.#brokenAt = null;
    setConnectionWarning(this, null);
    this.#onRoom(room, isFirst);
  }
}
