/** A room's two clocks. They only count down from what the service said, which alone calls a flag. */

import { element, setAttributes, setText } from "../dom.js";
import { COLOURS } from "../position.js";
import { say } from "../say.js";
import { playSound } from "../sounds.js";

/** @import { Clock, Colour } from "../types.js" */

const TENTHS_BELOW_MS = 10_000;

export class Clocks {
  /** They tick by themselves, without a redraw of the page. */
  faces = { white: face(), black: face() };
  #timer = 0;
  #hasWarned = false;

  /** @param {Clock} clock As of now. @param {Colour | null} user */
  set(clock, user) {
    clearTimeout(this.#timer);
    setAttributes(this.faces.white, { "aria-label": say("White's clock") });
    setAttributes(this.faces.black, { "aria-label": say("Black's clock") });
    for (const colour of COLOURS) {
      this.faces[colour].classList.toggle("running", colour === clock.running);
      this.#draw(colour, clock[`${colour}_ms`], clock);
    }
    const { running } = clock;
    keepAwake(running !== null);
    if (!running) return;
    const flagAt = performance.now() + clock[`${running}_ms`];
    const tick = () => {
      const left = Math.max(flagAt - performance.now(), 0);
      this.#draw(running, left, clock);
      if (running === user && isLow(left, clock) && !this.#hasWarned) {
        this.#hasWarned = true;
        playSound("alert");
      }
      // Timed for when the figure changes, so that every second is as long as the last.
      const step = left > TENTHS_BELOW_MS ? 1000 : 100;
      if (left) this.#timer = setTimeout(tick, (left % step) + 1);
    };
    tick();
  }

  stop() {
    clearTimeout(this.#timer);
    keepAwake(false);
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

/** Such as 1:30:00, 4:59 or 0:09.3. It never shows more than is left. @param {number} left */
function formatTime(left) {
  const seconds = Math.floor(left / 1000);
  if (left < TENTHS_BELOW_MS) return `0:0${seconds}.${Math.floor(left / 100) % 10}`;
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const figures = [...(hours ? [hours] : []), minutes, seconds % 60];
  return figures.map((figure, index) => String(figure).padStart(index ? 2 : 1, "0")).join(":");
}
