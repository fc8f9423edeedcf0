/** Hints, and the coach's comments. Every sentence about the position is the service's. */

import { language, say, sentences } from "../say.js";
import { notation } from "../words.js";

/** @import { Comment, Message, SavedGame } from "../types.js" */
/** @import { OpenGame } from "./open-game.js" */

/** @type {Record<string, {tone: Message["tone"], title: (parts: {move: string}) => string}>} */
export const VERDICTS = {
  best: { tone: "good", title: (parts) => say("{move} was the best move", parts) },
  good: { tone: "good", title: (parts) => say("{move} was a good move", parts) },
  inaccuracy: { tone: "warning", title: (parts) => say("{move} was an inaccuracy", parts) },
  mistake: { tone: "warning", title: (parts) => say("{move} was a mistake", parts) },
  blunder: { tone: "bad", title: (parts) => say("{move} was a blunder", parts) },
};

/** @param {OpenGame} game */
export function showHint(game) {
  game.show({ notice: { title: say("Looking for a good move…"), tone: "waiting" } });
  return game.turnTasks.run(async (signal) => {
    const { move, message: text } = await game.call("ai/hint", {}, signal);
    const title = say("Hint: {move}", { move: notation(move) });
    const arrows = [{ from: move.from, to: move.to }];
    game.show({ cursor: null, notice: { title, text, tone: "good", arrows } });
  });
}

/** The saved comment, unless it is in another language than the page. @param {SavedGame} saved */
export function commentOf({ comment, commentLanguage = "en" }) {
  return commentLanguage === language() ? comment : null;
}

/** Asks for a saved comment again, in the page's language. @param {OpenGame} game @param {Comment} comment */
export function reloadComment(game, { move: { uci: move } }) {
  const played = game.turn.game.history ?? [];
  const before = { history: played.slice(0, played.lastIndexOf(move)), fen: null, ending: null };
  return game.turnTasks.run(async (signal) => {
    const commentLanguage = language();
    const comment = await game.call("ai/review", { ...before, move }, signal);
    if (game.saved.comment) game.save({ comment, commentLanguage });
  });
}

/** @param {Comment} comment @returns {Message} */
export function verdictOn({ move, verdict, best, notes }) {
  const { tone, title } = VERDICTS[verdict];
  const better = tone !== "good" && say("{move} was better.", { move: notation(best) });
  const text = sentences(...notes.map((note) => note.message), better);
  return { title: title({ move: notation(move) }), tone, text };
}

/** The better move stays unnamed, so that the user can look for it. @param {Comment} comment @returns {Message} */
export function warningOf({ move, reply, notes }) {
  return {
    title: say("{move} is a blunder", { move: notation(move) }),
    tone: "bad",
    text:
      sentences(...notes.map((note) => note.message)) ||
      say("There is a much better move. Can you find it?"),
    squares: notes.flatMap((note) => note.squares),
    arrows: reply ? [{ from: reply.from, to: reply.to, kind: "threat" }] : [],
  };
}
