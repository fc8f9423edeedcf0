/** Hints, and the coach's comments. Every sentence about the position is the service's. */

import { ask, playOn, takeBack } from "./game.js";
import { state, update } from "./state.js";
import { task } from "./tasks.js";

/** @import { Message, Review } from "./types.js" */

/** @type {Record<string, [string, Message["tone"]]>} */
const VERDICTS = {
  best: ["the best move", "good"],
  good: ["a good move", "good"],
  inaccuracy: ["an inaccuracy", "doubtful"],
  mistake: ["a mistake", "doubtful"],
  blunder: ["a blunder", "bad"],
};

export function showHint() {
  update({ notice: { title: "Looking for a good move…", tone: "waiting" } });
  return task(async (signal) => {
    const { move, message } = await ask("ai/hint", {}, signal);
    update({
      viewing: null,
      notice: { title: `Hint: ${move.san}`, text: message, tone: "good", arrow: move },
    });
  });
}

export function toggleCoach() {
  const coach = !state.settings.coach;
  update({ settings: { ...state.settings, coach }, review: null, notice: null });
  if (state.held) playOn();
}

/** @param {Review} review @returns {Message} */
export function commentOn({ move, verdict, best, reply, notes }) {
  const [name, tone] = VERDICTS[verdict];
  const title = `${move.san} ${state.held ? "is" : "was"} ${name}`;
  const sentences = notes.map((note) => note.message);
  if (!state.held) {
    if (tone !== "good") sentences.push(`${best.san} was better.`);
    return { title, tone, text: sentences.join(" ") };
  }
  // The better move stays unnamed, so that the user can look for it.
  return {
    title,
    tone,
    text: sentences.join(" ") || "There is a much better move. Can you find it?",
    squares: notes.flatMap((note) => note.squares),
    arrow: reply,
    roomy: true,
    actions: [
      { label: "Take it back", run: takeBack },
      { label: state.turn.status.over ? "Leave it" : "Play on", run: playOn },
    ],
  };
}
