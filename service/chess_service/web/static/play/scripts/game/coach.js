/** Hints, and the coach's comments. Every sentence about the position is the service's. */

import { arrowOf } from "../position.js";
import { language, say, sentences } from "../say.js";
import { checkWarning, lastMove, notation } from "../words.js";

/** @import { Comment, Message, Move, Reason, SavedGame } from "../types.js" */
/** @import { OpenGame } from "./open-game.js" */

/** @type {Record<string, {tone: Message["tone"], title: (parts: {move: string}) => string}>} */
export const VERDICTS = {
  best: { tone: "good", title: (parts) => say("{move} was the best move", parts) },
  good: { tone: "good", title: (parts) => say("{move} was a good move", parts) },
  inaccuracy: { tone: "warning", title: (parts) => say("{move} was an inaccuracy", parts) },
  mistake: { tone: "warning", title: (parts) => say("{move} was a mistake", parts) },
  blunder: { tone: "bad", title: (parts) => say("{move} was a blunder", parts) },
};

/** The codes of the notes that always give the better move. */
const ADVICE = ["misses_mate", "misses_material", "loses_ground"];

/** To ask for a hint is to play on, which answers a question such as "Resign?". @param {OpenGame} game */
export function showHint(game) {
  game.show({
    question: null,
    notice: { title: say("Looking for a good move…"), tone: "waiting" },
  });
  return game.turnTasks.run(async (signal) => {
    const { move, message: text } = await game.call("ai/hint", {}, signal);
    if (game.question) return;
    const title = say("Hint: {move}", { move: notation(move) });
    const arrows = [arrowOf(move)];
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

/**
 * The card after the user's move, while the game goes on. The notes on a fault speak of the position
 * before the computer's answer, so they wait behind a button that shows that position.
 * @param {OpenGame} game
 * @param {Comment} comment
 * @returns {Message}
 */
export function verdictOn(game, comment) {
  const { status, isUsersTurn } = game;
  const { tone, title } = VERDICTS[comment.verdict];
  const heading = { title: title({ move: notation(comment.move) }), tone };
  const turn = isUsersTurn
    ? sentences(lastMove(status), checkWarning(status), say("It is your turn."))
    : say("It is the computer's move.");
  if (tone === "good") {
    const taken = (isUsersTurn && status.last_move?.captured_square) || "";
    const praise = comment.notes.filter((note) => !note.squares.includes(taken));
    return { ...heading, text: sentences(...praise.map((note) => note.message), turn) };
  }
  const why = { label: say("Show me why"), run: () => showWhy(game, comment, heading) };
  const actions = isUsersTurn && comment.notes.length ? [why] : [];
  return { ...heading, text: sentences(betterMove(comment.best), turn), actions };
}

/** @param {OpenGame} game @param {Comment} comment @param {Message} heading */
async function showWhy(game, comment, heading) {
  const { notes, best, reply } = comment;
  await game.view(game.turn.plies.length - 1);
  const better = !namesBest(comment) && betterMove(best);
  const text = sentences(...notes.map((note) => note.message), better);
  /** @type {import("../types.js").Arrow[]} */
  const arrows = [arrowOf(best)];
  if (reply && namesReply(comment)) arrows.unshift(arrowOf(reply, "threat"));
  const actions = [{ label: say("Return"), run: () => game.view(Infinity) }];
  game.show({ notice: { ...heading, text, arrows, actions } });
}

/** @param {Move} best */
export function betterMove(best) {
  return say("{move} was better.", { move: notation(best) });
}

/** Whether a note already gives the better move. A note's squares are those of the move it tells. @param {Comment} comment */
export function namesBest({ notes, best, reply }) {
  /** @param {Reason} note */
  const advisesOnDraw = ({ code, squares }) =>
    code === "allows_draw" && squares.includes(best.from) && !squares.includes(reply?.from ?? "");
  return notes.some((note) => ADVICE.includes(note.code) || advisesOnDraw(note));
}

/** Whether a note speaks of the opponent's answer. Squares read alike in every language. @param {Comment} comment */
export function namesReply({ notes, reply }) {
  return notes.some(
    ({ message }) => reply && [reply.from, reply.to].every((square) => message.includes(square)),
  );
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
    arrows: reply ? [arrowOf(reply, "threat")] : [],
  };
}
