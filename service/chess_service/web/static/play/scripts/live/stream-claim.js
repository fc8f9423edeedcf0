/**
 * Decides which tabs may hold a stream. Over HTTP/1.1 each takes one of the browser's six connections
 * to the host, so there is one for each room, and only for a few rooms.
 *
 * Web Locks would need HTTPS. Instead, a tab that holds a stream keeps saying so, and yields to those
 * of a higher priority. No tab relies on another, since one without a stream asks the service itself.
 */

import { randomId } from "../storage/games.js";

const MOST_STREAMS = 3;
const REPEAT_MS = 500;
/** A tab that has crashed or was frozen says no more. */
const FORGET_MS = 3000;

/** @typedef {{tab: string, room: string, version: number, priority: number | null}} Word Without a `priority`, the tab holds no stream. */

export class StreamClaim {
  #channel = openChannel();
  /** What each other tab with a stream last said. @type {Map<string, Word & {heardAt: number}>} */
  #holders = new Map();
  /** @type {Word} */
  #said;
  #saidAt = 0;

  /** @param {string} room @param {(version: number) => void} onWord Gets the room's version as the other tab has it, or 0. */
  constructor(room, onWord) {
    this.#said = { tab: randomId(), room, version: 0, priority: null };
    this.#channel?.addEventListener("message", (/** @type {MessageEvent<Word>} */ { data }) => {
      if (data.priority === null) this.#holders.delete(data.tab);
      else this.#holders.set(data.tab, { ...data, heardAt: performance.now() });
      onWord(data.room === room ? data.version : 0);
    });
  }

  /**
   * Whether this tab may hold a stream now. It must be called at least once a second to keep one.
   * @param {number | null} priority Null if it wants none.
   * @param {number} version The room's, as this tab has it.
   */
  renew(priority, version) {
    const mayHold = priority !== null && this.#hasPlace(priority);
    const isNews = mayHold !== (this.#said.priority !== null) || version !== this.#said.version;
    if (isNews || (mayHold && performance.now() - this.#saidAt > REPEAT_MS)) {
      this.#said = { ...this.#said, version, priority: mayHold ? priority : null };
      this.#saidAt = performance.now();
      this.#channel?.postMessage(this.#said);
    }
    return mayHold;
  }

  close() {
    this.renew(null, this.#said.version);
    this.#channel?.close();
    this.#channel = null;
  }

  /** Those that other tabs stream with a higher priority. @param {number} priority */
  roomsAheadOf(priority) {
    const isAhead = (/** @type {Word} */ other) =>
      other.priority === priority ? other.tab > this.#said.tab : Number(other.priority) > priority;
    return [...this.#holders.values()]
      .filter((other) => performance.now() - other.heardAt < FORGET_MS && isAhead(other))
      .map((other) => other.room);
  }

  /** @param {number} priority */
  #hasPlace(priority) {
    const ahead = new Set(this.roomsAheadOf(priority));
    return !ahead.has(this.#said.room) && ahead.size < MOST_STREAMS;
  }
}

/** Its name has no prefix, since services on one host share its connections. */
function openChannel() {
  try {
    return new BroadcastChannel("chess-service:streams");
  } catch {
    return null; // where storage is blocked
  }
}
