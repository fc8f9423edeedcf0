/** Follows a room through every break: by its stream if this tab may hold one, or else by asking. */

import { say } from "../say.js";
import { inLanguage, setConnectionWarning } from "../service/api.js";
import { eventsOf } from "../service/events.js";
import { askForKey, authorization } from "../service/key.js";
import { Patience } from "../service/patience.js";
import { hasEnded, isSameGame } from "../storage/games.js";
import { sleep } from "../tasks.js";
import { freeSeat } from "./room.js";
import { StreamClaim } from "./stream-claim.js";

/** @import { Room } from "../types.js" */

const CHECK_MS = 200;
/** Two heartbeats are missed. They come every second in a timed game, and otherwise every ten. */
const SILENCE_MS = { timed: 2300, untimed: 22_000 };
/** For the rest of an answer that has begun. */
const BODY_MS = 5000;
/** An event leaves the service no later than the reply to the request that caused it. */
const OVERDUE_MS = 1500;
/** A break that mends sooner is not worth a word. */
const WARN_AFTER_MS = 700;
/** A clock may be running, so the waits between attempts stay short. */
const BACKOFF_MS = [100, 500, 1000, 2000];
/** Without a clock, the wait between two readings is a part of the time since the last change. */
const POLLING = { shortestMs: 1000, longestMs: 15_000, part: 1 / 20 };
/** More than any `Date.now`, so that the time of a tab's last use only decides within a rank. */
const RANK = 1e13;
/** Told by their codes, since a proxy may answer 404 while the service restarts. */
const GONE = ["not_found", "rooms_disabled"];
/** Why the page itself gave an attempt up. */
const [RESTART, SILENCE] = ["restart", "silence"];

/** Its times are by `Date.now`, which unlike a timer goes on while a device sleeps. */
export class RoomFeed {
  /** Null until the first has come. @type {Room | null} */
  room = null;
  #game;
  #onRoom;
  #claim;
  #arrivals = new EventTarget();
  #attempt = new AbortController();
  #patience = new Patience();
  #isStreaming = false;
  /** Whether the browser has put the page aside, where it could not give a stream up. */
  #isAside = false;
  #failures = 0;
  /** When to give the attempt up, or null between attempts. @type {number | null} */
  #deadline = null;
  /** Null while the service answers. @type {number | null} */
  #brokenAt = null;
  #heardAt = Date.now();
  #changedAt = Date.now();
  #usedAt = Date.now();

  /** @param {import("../game/open-game.js").OpenGame} game @param {(room: Room, before: Room | null) => void} onRoom */
  constructor(game, onRoom) {
    this.#game = game;
    this.#onRoom = onRoom;
    this.#claim = new StreamClaim(game.saved.id, (version) => {
      this.#check();
      if (version > this.#version && this.#deadline === null) this.#restart();
    });
  }

  /** Until the room can change no more. True if the service no longer has it. @param {AbortSignal} signal */
  async follow(signal) {
    const following = new AbortController();
    signal.addEventListener("abort", this.#restart);
    this.#listenToTab(following.signal);
    const watch = setInterval(this.#check, CHECK_MS);
    try {
      while (!this.#isFinal) {
        signal.throwIfAborted();
        this.#check();
        const sent = authorization();
        this.#attempt = new AbortController();
        const failure = await (this.#isStreaming ? this.#stream() : this.#poll());
        signal.throwIfAborted();
        this.#deadline = null;
        if (failure && GONE.includes(failure)) return true;
        if (failure === "unauthorized") await askForKey(sent);
        await this.#prepareNext(failure);
      }
      return false;
    } finally {
      clearInterval(watch);
      this.#claim.close();
      following.abort();
      setConnectionWarning(this, null);
    }
  }

  /** Waits for a version that a reply has shown to exist. @param {number} version @param {AbortSignal} signal */
  async reach(version, signal) {
    const wait = this.#isStreaming ? OVERDUE_MS : 0;
    setTimeout(() => this.#version < version && this.#restart(), wait);
    while (this.#version < version) {
      await new Promise((resolve) =>
        this.#arrivals.addEventListener("room", resolve, { once: true }),
      );
      signal.throwIfAborted();
    }
  }

  get #version() {
    return this.room?.version ?? 0;
  }

  get #isTimed() {
    return Boolean(this.#game.saved.clock) && !hasEnded(this.#game.saved);
  }

  get #isFinal() {
    return this.room && hasEnded(this.room) && (this.room.rematch || freeSeat(this.room));
  }

  /** A tab that is shown comes first, then a player's, then the one last used. Null if it needs no stream. */
  get #priority() {
    const { saved } = this.#game;
    if (this.#isAside || hasEnded(saved) || (document.hidden && !saved.clock)) return null;
    const rank = (document.hidden ? 0 : 2) + (saved.watching ? 0 : 1);
    return rank * RANK + this.#usedAt;
  }

  /** @param {AbortSignal} signal */
  #listenToTab(signal) {
    /** @param {EventTarget} target @param {string} types @param {() => unknown} run */
    const on = (target, types, run) => {
      for (const type of types.split(" ")) target.addEventListener(type, run, { signal });
    };
    const setAside = (/** @type {boolean} */ isAside) => () => {
      this.#isAside = isAside;
      this.#check();
    };
    on(window, "online offline", this.#restart);
    on(window, "focus pointerdown keydown", () => (this.#usedAt = Date.now()));
    on(window, "pagehide", setAside(true));
    on(window, "pageshow", setAside(false));
    on(document, "freeze", setAside(true));
    on(document, "resume", setAside(false));
    on(document, "visibilitychange", () => {
      if (document.hidden) return this.#check();
      // A phone that slept may hold a dead connection, and its clocks have stood still.
      this.#usedAt = this.#heardAt = Date.now();
      this.#restart();
    });
  }

  #restart = () => this.#attempt.abort(RESTART);

  #check = () => {
    const now = Date.now();
    const wasStreaming = this.#isStreaming;
    this.#isStreaming = this.#claim.renew(this.#priority, this.#version);
    if (this.#isStreaming !== wasStreaming) this.#restart();
    if (now > (this.#deadline ?? now)) this.#attempt.abort(SILENCE);
    const isSilent = this.#isTimed && now - this.#heardAt > SILENCE_MS.timed;
    const isBroken = now - (this.#brokenAt ?? now) > WARN_AFTER_MS;
    if (isSilent || isBroken) setConnectionWarning(this, say("Reconnecting…"));
  };

  /** @param {string | null} failure */
  async #prepareNext(failure) {
    const { reason } = this.#attempt.signal;
    if (reason === RESTART || this.#isFinal) return;
    if (!failure) return this.#pause(this.#pollingMs());
    this.#brokenAt ??= Date.now();
    // One tab does this for all, since several would take every connection from each other.
    const isInFront = !document.hidden && !this.#claim.roomsAheadOf(this.#priority ?? 0).length;
    if (reason === SILENCE && isInFront) return this.#patience.recover();
    const wait = BACKOFF_MS[Math.min(this.#failures++, BACKOFF_MS.length - 1)];
    // Spread out, or all the pages of a restarted server would return at one instant.
    return this.#pause(wait * (0.5 + Math.random() / 2));
  }

  #pollingMs() {
    const { shortestMs, longestMs, part } = POLLING;
    const quietMs = this.#isTimed ? 0 : Date.now() - Math.max(this.#changedAt, this.#usedAt);
    return Math.min(Math.max(quietMs * part, shortestMs), longestMs);
  }

  /** A restart cuts it short. @param {number} milliseconds */
  #pause(milliseconds) {
    this.#attempt = new AbortController();
    return sleep(milliseconds, this.#attempt.signal).catch(() => {});
  }

  /** Reads one connection to its end, and gives the code of the failure. */
  async #stream() {
    const response = await this.#get("/events?plies=true");
    if (!response?.ok || !response.body) return failureOf(await jsonOf(response));
    for await (const { data } of eventsOf(response.body)) {
      if (this.#attempt.signal.aborted) break;
      this.#hear(data);
      this.#deadline = Date.now() + SILENCE_MS[this.#isTimed ? "timed" : "untimed"];
    }
    return failureOf(null);
  }

  /** Reads the room once, with its plies only if they are new. @returns {Promise<string | null>} The code of a failure. */
  async #poll(known = this.room) {
    const reply = await jsonOf(await this.#get(known ? "" : "?plies=true"));
    if (!reply?.room || this.#attempt.signal.aborted) return failureOf(reply);
    if (known && !isSameGame(known.game, reply.room.game)) return this.#poll(null);
    this.#hear({ plies: known?.plies, ...reply.room });
    return null;
  }

  /** @param {string} rest Of the route. */
  async #get(rest) {
    this.#deadline = Date.now() + this.#patience.limitMs;
    const response = await fetch(inLanguage(`v1/rooms/${this.#game.saved.id}${rest}`), {
      headers: authorization(),
      cache: "no-store",
      signal: this.#attempt.signal,
    }).catch(() => null);
    this.#deadline = Date.now() + BODY_MS;
    return response;
  }

  /** @param {Room} [room] Absent for a heartbeat. */
  #hear(room) {
    if (this.#brokenAt) this.#patience = new Patience();
    this.#heardAt = Date.now();
    this.#brokenAt = null;
    this.#failures = 0;
    setConnectionWarning(this, null);
    if (room) {
      const before = this.room;
      this.room = room;
      if (room.version !== before?.version) this.#changedAt = Date.now();
      this.#onRoom(room, before);
      this.#arrivals.dispatchEvent(new Event("room"));
    }
    // A hidden tab's timers may run only once a minute, but its stream is not held back.
    this.#check();
  }
}

/** @param {Response | null} response */
async function jsonOf(response) {
  return response?.json().catch(() => null);
}

/** @param {{code?: string} | null} [problem] */
function failureOf(problem) {
  return problem?.code ?? "unanswered";
}
