/** The computer as the opponent, with or without the coach. */

import { commentOf, reloadComment, verdictOn, warningOf } from "../game/coach.js";
import { NAME_TAG, tagsAfterPlay } from "../game/tags.js";
import { openNewGame } from "../new-game/dialog.js";
import { opposite } from "../position.js";
import { language, say, sentences } from "../say.js";
import { isAsPasted } from "../storage/games.js";
import { preferences, setPreferences } from "../storage/preferences.js";
import { sleep } from "../tasks.js";
import { checkbox, chosenSide, sideField } from "../widgets/fields.js";
import { checkWarning, lastMove } from "../words.js";
import { AFTER_MOVE_MS, defaultPermissions, defaultPlayer, LocalTransport } from "./defaults.js";
import {
  chosenStrength,
  describeStrength,
  strengthFields,
  strengthOf,
  suggestedStrength,
} from "./strength.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Permissions, Wording } from "../game/opponent.js" */
/** @import { Message, Move } from "../types.js" */

const NO_COMMENT = { comment: null, held: false };

const newSeed = () => Math.floor(Math.random() * 2 ** 31);

/** @type {import("../session/kinds.js").Kind} */
export const computer = {
  opponent: (game) => ({
    transport: new ComputerTransport(game),
    wording: wording(game),
    permissions: permissions(game),
  }),
  form(like) {
    const settings = like?.kind === "computer" ? like : preferences();
    const coach = checkbox("coach", say("A coach comments on my moves"), Boolean(settings.coach));
    return {
      icon: "computer",
      label: say("Computer"),
      about: say("at your level"),
      fields: [...strengthFields(settings), sideField(like?.side), coach],
      choices: async (form) => {
        setPreferences({ ...chosenStrength(form), coach: form.has("coach") });
        return { ...computerGame(preferences()), side: chosenSide(form) };
      },
    };
  },
  player(saved, colour) {
    const recorded = (saved.status.over || isAsPasted(saved)) && saved.tags[NAME_TAG[colour]];
    if (colour === saved.side || recorded) return defaultPlayer(saved, colour);
    const { label, about, brief } = describeStrength(saved);
    return { label, about, name: say("Computer ({level})", { level: brief }), fixed: true };
  },
  playOn: (saved) => ({ ...computerGame(saved), side: saved.side }),
};

/** @param {import("./strength.js").Strength & {coach?: boolean}} settings */
export function computerGame(settings) {
  return { kind: "computer", ...strengthOf(settings), coach: settings.coach, seed: newSeed() };
}

class ComputerTransport extends LocalTransport {
  resets = NO_COMMENT;

  onTurn() {
    const { status, isUsersTurn, saved, turnTasks } = this.game;
    const waits = saved.held || this.game.isAsPasted;
    if (!status.over && !isUsersTurn && !waits) turnTasks.run((signal) => this.#move(signal));
    if (saved.comment && !commentOf(saved)) reloadComment(this.game, saved.comment);
  }

  /** @param {AbortSignal} signal */
  async #move(signal) {
    const { game } = this;
    const members = { ...strengthOf(game.saved), seed: game.saved.seed, plies: true };
    const [turn] = await Promise.all([
      game.call("ai/move", members, signal),
      sleep(AFTER_MOVE_MS, signal),
    ]);
    // In a pasted game, the computer has now taken this player's place.
    const tags = tagsAfterPlay(game.saved.tags);
    delete tags[NAME_TAG[game.status.turn]];
    game.enterTurn(turn, { tags });
  }

  /** @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    const { game } = this;
    const commentLanguage = language();
    const [turn, review] = await Promise.all([
      this.turnAfter(move, signal),
      game.saved.coach ? game.call("ai/review", { move: move.uci }, signal) : null,
    ]);
    const comment = game.saved.coach ? review : null;
    const held = comment?.verdict === "blunder";
    game.enterTurn(turn, { comment, commentLanguage, held, seed: newSeed() });
  }

  offerDraw() {
    const { game } = this;
    game.show({ notice: { title: say("Offering a draw…"), tone: "waiting" } });
    game.turnTasks.run(async (signal) => {
      const members = { by: game.saved.side, ...strengthOf(game.saved) };
      const { accept } = await game.call("ai/draw-offer", members, signal);
      if (accept) return this.end("agree_draw");
      const text = say("The computer wants to play on.");
      game.show({ notice: { title: say("Draw declined"), text } });
    });
  }
}

/** @param {OpenGame} game @returns {Wording} */
function wording(game) {
  return {
    playing() {
      const { saved, status, pending, isUsersTurn } = game;
      const comment = commentOf(saved);
      if (comment && !pending) {
        return blunderWarning(game, say("Play on")) ?? verdictOn(game, comment);
      }
      if (pending || !isUsersTurn) {
        const king = opposite(saved.side);
        return { title: say("Thinking…"), text: whyWait(game), tone: "waiting", king };
      }
      const text = sentences(lastMove(status), checkWarning(status));
      return { title: say("Your move"), text, king: saved.side };
    },
    ended: (result) => blunderWarning(game, say("Leave it")) ?? withSuggestion(game, result),
    actions() {
      const pressed = Boolean(game.saved.coach);
      return [{ icon: "coach", label: say("Coach"), pressed, run: () => setCoach(game, !pressed) }];
    },
  };
}

/** @param {OpenGame} game @returns {Permissions} */
function permissions(game) {
  const defaults = defaultPermissions(game);
  return {
    ...defaults,
    turn: () => defaults.turn() && whyWait(game),
    study() {
      const rests = game.status.over || game.saved.held || game.isAsPasted;
      return defaults.study() ?? (rests ? null : game.whyNot("turn"));
    },
    // While the computer thinks, its move would overtake its answer.
    draw: () => defaults.draw() ?? game.whyNot("turn"),
  };
}

/** @param {OpenGame} game */
function whyWait({ saved }) {
  if (saved.held) return say("First take your move back, or let it stand.");
  return say("It is the computer's move.");
}

/** @param {OpenGame} game @param {string} label For letting the blunder stand. @returns {Message | null} */
function blunderWarning(game, label) {
  const comment = commentOf(game.saved);
  if (!game.saved.held || !comment) return null;
  const actions = [
    { label: say("Take it back"), run: () => game.transport.takeBack() },
    { label, run: () => game.enterTurn(game.turn, NO_COMMENT) },
  ];
  return { ...warningOf(comment), actions };
}

/** @param {OpenGame} game @param {Message} result @returns {Message} */
function withSuggestion({ saved }, result) {
  const step = suggestedStrength(saved);
  if (!step) return result;
  const run = () => openNewGame(saved.kind, { ...saved, ...step.strength });
  return { ...result, actions: [...(result.actions ?? []), { label: step.label, run }] };
}

/** @param {OpenGame} game @param {boolean} coach */
function setCoach(game, coach) {
  setPreferences({ coach });
  if (game.saved.held) game.enterTurn(game.turn, NO_COMMENT);
  game.save({ coach, comment: null });
  const title = coach ? say("The coach is on") : say("The coach is off");
  game.show({ notice: { title, text: coach ? say("Each of your moves gets a comment.") : "" } });
}
