/** Quiet sounds for a move, a capture, a check and the end. They are made here, from sine waves. */

import { preferences } from "./storage/preferences.js";

/** @typedef {{hertz: number, at: number, seconds: number, volume: number}} Tone It fades from its start. */

/** Wood on wood: a low body under a brief click. @param {number} hertz @param {number} at @returns {Tone[]} */
const knock = (hertz, at) => [
  { hertz, at, seconds: 0.09, volume: 0.22 },
  { hertz: hertz * 2.7, at, seconds: 0.04, volume: 0.1 },
  { hertz: hertz * 5.1, at, seconds: 0.02, volume: 0.05 },
];
/** @param {number} hertz @param {number} at @returns {Tone} */
const chime = (hertz, at) => ({ hertz, at, seconds: 0.45, volume: 0.07 });

const SOUNDS = {
  move: knock(310, 0),
  capture: [...knock(420, 0), ...knock(250, 0.06)],
  check: [...knock(310, 0), chime(880, 0.04)],
  /** For what the board does not show, such as a friend's offer. */
  alert: [chime(659, 0), chime(988, 0.12)],
  end: [chime(523, 0.15), chime(659, 0.28), chime(784, 0.41)],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page sound only after a touch or a key, and some only from within its handler.
for (const gesture of ["pointerup", "keydown"])
  addEventListener(gesture, unlockAudio, { capture: true });

function unlockAudio() {
  const isAllowed = navigator.userActivation?.isActive ?? true;
  if (!isAllowed || !preferences().sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  // Without a loudspeaker this is refused, and the game goes on in silence.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!audio || !preferences().sound) return;
  for (const { hertz, at, seconds, volume } of SOUNDS[name]) {
    const start = audio.currentTime + at;
    const wave = new OscillatorNode(audio, { frequency: hertz });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, start);
    fade.gain.linearRampToValueAtTime(volume, start + 0.003);
    fade.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    wave.connect(fade).connect(audio.destination);
    wave.start(start);
    wave.stop(start + seconds);
  }
}
