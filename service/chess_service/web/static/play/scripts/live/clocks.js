/**
 * A room's two clocks, and the time until its start. They only count down from what the service said.
 * It alone starts a game or calls a flag, so at zero they just wait.
 */

import { element, setAttributes, setText } from "../dom.js";
import { COLOURS } from "../position.js";
import { say } from "../say.js";
import { playSound } from "../sounds.js";

/** @import { Clock, Colour, Room } from "../types.js" */

const TENTHS_BELOW_MS = 10_000;

export class Clocks {
  /** They tick by themselves, without a redraw of the page. */
  faces = { white: face(), black: face(), start: face() };
  #timer = 0;
  #hasWarned = false;

  /** @param {Pick<Room, "clock" | "starts_in_ms">} room As of now. @param {Colour | null} user */
  show({ clock, starts_in_ms: startsIn }, user) {
    clearTimeout(this.#timer);
    setAttributes(this.faces.white, { "aria-label": say("White's clock") });
    setAttributes(this.faces.black, { "aria-label": say("Black's clock") });
    setAttributes(this.faces.start, { "aria-label": say("Time until the start") });
    keepAwake(Boolean(clock && (clock.running || startsIn)));
    if (startsIn !== null) {
      this.#countDown(startsIn, (left) =>
        setText(this.faces.start, formatSeconds(Math.ceil(left / 1000))),
      );
    }
    if (!clock) return;
    for (const colour of COLOURS) {
      this.faces[colour].classList.toggle("running", colour === clock.running);
      this.#draw(colour, clock[`${colour}_ms`], clock);
    }
    const { running } = clock;
    if (!running) return;
    this.#countDown(clock[`${running}_ms`], (left) => {
      this.#draw(running, left, clock);
      if (running !== user || !isLow(left, clock) || this.#hasWarned) return;
      this.#hasWarned = true;
      playSound("alert");
    });
  }

  stop() {
    clearTimeout(this.#timer);
    keepAwake(false);
  }

  /** @param {number} milliseconds @param {(left: number) => void} draw */
  #countDown(milliseconds, draw) {
    const endsAt = performance.now() + milliseconds;
    const tick = () => {
      const left = Math.max(endsAt - performance.now(), 0);
      draw(left);
      // Timed for when the figure changes, so that every second is as long as the last.
      const step = left > TENTHS_BELOW_MS ? 1000 : 100;
      if (left) this.#timer = setTimeout(tick, (left % step) + 1);
    };
    tick();
  }

  /** @param {Colour} colour @param {number} left @param {Clock} clock */
  #draw(colour, left, clock) {
    setText(this.faces[colour], formatTime(left));
    this.faces[colour].classList.toggle("low", isLow(left, clock));
  }
}

/** @type {Promise<WakeLockSentinel | null> | undefined} */
let wakeLock;

/** A screen that locks itself during a long think would lose on time. @param {boolean} isWanted */
function keepAwake(isWanted) {
  // The browser drops a lock whenever the tab is hidden, so each event asks for a new one.
  const earlier = wakeLock;
  wakeLock = isWanted ? navigator.wakeLock?.request().catch(() => null) : undefined;
  Promise.all([earlier, wakeLock]).then(([lock]) => lock?.release());
}

function face() {
  return element("span", { class: "clock", role: "timer" });
}

/** An eighth of the time, but from ten seconds to a minute. @param {number} left @param {Clock} clock */
function isLow(left, { initial_s }) {
  return left < Math.min(Math.max(initial_s / 8, 10), 60) * 1000;
}

/** Such as 4:59 or 0:09.3. It never shows more than is left. @param {number} left */
function formatTime(left) {
  const tenths = left < TENTHS_BELOW_MS ? `.${Math.floor(left / 100) % 10}` : "";
  return formatSeconds(Math.floor(left / 1000)) + tenths;
}

/** Such as 1:30:00 or 0:09. @param {number} seconds */
function formatSeconds(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const figures = [...(hours ? [hours] : []), minutes, seconds % 60];
  return figures.map((figure, index) => String(figure).padStart(index ? 2 : 1, "0")).join(":");
}
