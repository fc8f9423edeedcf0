/** The computer as the opponent, with or without the coach. */

import { chosenSide, sideField, tickBox } from "../dialogs/fields.js";
import { openSetup } from "../dialogs/setup.js";
import { commentOf, renewComment, verdictOn, warningOf } from "../game/coach.js";
import { opposite } from "../game/position.js";
import { NAME_TAG, tagsAfterPlay } from "../game/tags.js";
import { language, say, sentences } from "../say.js";
import { prefer, preferences } from "../storage/preferences.js";
import { pause } from "../tasks.js";
import { checkWarning, lastMove } from "../words.js";
import { BEAT_MS, Opponent } from "./opponent.js";
import {
  chosenStrength,
  describeStrength,
  strengthFields,
  strengthOf,
  suggestedStrength,
} from "./strength.js";

/** @import { Action, Colour, Message, Move, SavedGame } from "../types.js" */
/** @import { Offer, Player } from "./opponent.js" */

const UNCOMMENTED = { comment: null, held: false };

const newSeed = () => Math.floor(Math.random() * 2 ** 31);

export class Computer extends Opponent {
  /** @returns {Offer} */
  static offer() {
    const coach = tickBox("coach", say("A coach comments on my moves"), preferences().coach);
    return {
      icon: "computer",
      label: say("Computer"),
      about: say("at your level"),
      fields: [...strengthFields(), sideField(), coach],
      choices: async (form) => {
        prefer({ ...chosenStrength(form), coach: form.has("coach") });
        return { ...Computer.usualChoices(), side: chosenSide(form) };
      },
    };
  }

  /** As the user last chose. */
  static usualChoices() {
    const chosen = preferences();
    return { kind: "computer", ...strengthOf(chosen), coach: chosen.coach, seed: newSeed() };
  }

  /** @param {SavedGame} saved @param {Colour} colour @returns {Player} */
  static player(saved, colour) {
    const recorded = saved.status.over && saved.tags[NAME_TAG[colour]];
    if (colour === saved.side || recorded) return Opponent.player(saved, colour);
    const { label, about, brief } = describeStrength(saved);
    return { label, about, name: say("Computer ({level})", { level: brief }), fixed: true };
  }

  onTurn() {
    const { status, isUsersTurn, saved, turnTasks } = this.game;
    if (!status.over && !isUsersTurn && !saved.held) turnTasks.run((signal) => this.#move(signal));
    if (saved.comment && !commentOf(saved)) renewComment(this.game, saved.comment);
  }

  /** @param {AbortSignal} signal */
  async #move(signal) {
    const { game } = this;
    const members = { ...strengthOf(game.saved), seed: game.saved.seed, plies: true };
    const [turn] = await Promise.all([
      game.ask("ai/move", members, signal),
      pause(BEAT_MS, signal),
    ]);
    // In a pasted game, the computer has now taken this player's place.
    const tags = tagsAfterPlay(game.saved.tags);
    delete tags[NAME_TAG[game.status.turn]];
    game.enter(turn, { tags });
  }

  /** @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    const { game } = this;
    const commentLanguage = language();
    const [turn, review] = await Promise.all([
      this.turnAfter(move, signal),
      game.saved.coach ? game.ask("ai/review", { move: move.uci }, signal) : null,
    ]);
    const comment = game.saved.coach ? review : null;
    const held = comment?.verdict === "blunder";
    game.enter(turn, { comment, commentLanguage, held, seed: newSeed() });
  }

  /** @returns {Message} */
  message() {
    const { saved, status, pending, isUsersTurn } = this.game;
    const comment = commentOf(saved);
    if (comment && !pending) {
      const verdict = verdictOn(comment);
      const text = sentences(verdict.text, isUsersTurn && checkWarning(status));
      return this.#warning(say("Play on")) ?? { ...verdict, text };
    }
    if (pending || !isUsersTurn) {
      const king = opposite(saved.side);
      return { title: say("Thinking…"), text: this.whyWait(), tone: "waiting", king };
    }
    const text = sentences(lastMove(status), checkWarning(status));
    return { title: say("Your move"), text, king: saved.side };
  }

  /** @param {Message} result */
  messageAtEnd(result) {
    return this.#warning(say("Leave it")) ?? this.#suggestingStep(result);
  }

  /** @param {Message} result @returns {Message} */
  #suggestingStep(result) {
    const step = suggestedStrength(this.game.saved);
    if (!step) return result;
    const run = () => {
      prefer(step.strength);
      openSetup(this.game.saved.kind);
    };
    return { ...result, actions: [...(result.actions ?? []), { label: step.label, run }] };
  }

  /** @param {string} label For letting the blunder stand. @returns {Message | null} */
  #warning(label) {
    const comment = commentOf(this.game.saved);
    if (!this.game.saved.held || !comment) return null;
    const actions = [
      { label: say("Take it back"), run: () => this.takeBack() },
      { label, run: () => this.game.enter(this.game.turn, UNCOMMENTED) },
    ];
    return { ...warningOf(comment), actions };
  }

  /** @returns {Action[]} */
  actions() {
    const pressed = Boolean(this.game.saved.coach);
    return [{ icon: "coach", label: say("Coach"), pressed, run: () => this.#setCoach(!pressed) }];
  }

  /** @param {boolean} coach */
  #setCoach(coach) {
    const { game } = this;
    prefer({ coach });
    if (game.saved.held) game.enter(game.turn, UNCOMMENTED);
    game.keep({ coach, comment: null });
    const title = coach ? say("The coach is on") : say("The coach is off");
    game.show({ notice: { title, text: coach ? say("Each of your moves gets a comment.") : "" } });
  }

  whyWait() {
    if (this.game.saved.held) return say("First take your move back, or let it stand.");
    return say("It is the computer's move.");
  }

  /** While the computer thinks, its move would overtake its answer. */
  whyNoDraw() {
    return super.whyNoDraw() ?? (this.game.isUsersTurn ? null : this.whyWait());
  }

  offerDraw() {
    const { game } = this;
    game.show({ notice: { title: say("Offering a draw…"), tone: "waiting" } });
    game.turnTasks.run(async (signal) => {
      const members = { by: game.saved.side, ...strengthOf(game.saved) };
      const { accept } = await game.ask("ai/draw-offer", members, signal);
      if (accept) return this.end("agree_draw");
      const text = say("The computer wants to play on.");
      game.show({ notice: { title: say("Draw declined"), text } });
    });
  }

  /** The computer's answer goes with the user's move. */
  pliesToTakeBack() {
    return super.pliesToTakeBack() * (this.game.isUsersTurn ? 2 : 1);
  }

  branchChoices() {
    const { saved } = this.game;
    return {
      ...Computer.usualChoices(),
      ...strengthOf(saved),
      side: saved.side,
      coach: saved.coach,
    };
  }

  /** @param {string} route @param {object} members */
  changeTurn(route, members) {
    this.game.change(route, members, UNCOMMENTED);
  }
}
