/** A friend who gets a link after each move, and sends one back. */

import { chosenSide, sideField } from "../dialogs/fields.js";
import { element } from "../dom.js";
import { opposite } from "../game/position.js";
import { page, redraw } from "../page.js";
import { say, sentences } from "../say.js";
import { randomId } from "../storage/games.js";
import { checkWarning, written } from "../words.js";
import { Opponent } from "./opponent.js";
import { sharing } from "./sharing.js";

/** @import { Message, Move } from "../types.js" */
/** @import { Offer } from "./opponent.js" */

export class FriendByLink extends Opponent {
  /** The service's path for this turn, once there is one to send. @type {string | null} */
  #path = null;

  /** Only where the service has no rooms. @returns {Offer | null} */
  static offer() {
    if (page.hasRooms) return null;
    const how = say(
      "After each move you get a link to send in any chat. Your friend opens it, moves, and sends a new link back.",
    );
    return {
      icon: "link",
      label: say("A friend"),
      about: say("by link"),
      fields: [element("p", { class: "aside" }, how), sideField()],
      choices: async (form) => ({ side: chosenSide(form), match: randomId() }),
    };
  }

  onTurn() {
    const { game } = this;
    this.#path = null;
    redraw();
    if (game.status.over ? game.saved.received : game.isUsersTurn) return;
    game.turnTasks.run(async (signal) => {
      this.#path = (await game.ask("links", {}, signal)).url;
      redraw();
    });
  }

  /** A move carries the user's own offer, and declines the friend's. @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    const turn = await this.turnAfter(move, signal);
    const drawOffer = this.isOfferingDraw() ? this.game.saved.side : null;
    this.game.enter(turn, { drawOffer, received: false });
  }

  /** @returns {Message} */
  message() {
    const { saved, status, pending, isUsersTurn } = this.game;
    if (pending || !isUsersTurn) {
      const text = sentences(this.#contents(), say("They move, and send a new link back."));
      return {
        title: say("Send this link to your friend"),
        text,
        tone: "good",
        ...this.#sharing(),
      };
    }
    const move = status.last_move && written(status.last_move);
    const played = sentences(
      move && say("Your friend played {move}.", { move }),
      checkWarning(status),
    );
    if (this.#isOfferedDraw()) {
      return {
        title: say("Your friend offers a draw"),
        text: sentences(played, say("Accept, or make a move to play on.")),
        actions: [{ label: say("Accept the draw"), run: () => this.end("agree_draw") }],
      };
    }
    const next = this.isOfferingDraw()
      ? say("Move, and you get a link to send with your draw offer.")
      : say("Move, and you get a link to send.");
    return { title: say("Your move"), text: sentences(played, next), king: saved.side };
  }

  /** @param {Message} result @returns {Message} */
  messageAtEnd(result) {
    if (!this.#path) return result;
    const text = sentences(result.text, say("Send your friend this last link."));
    return { ...result, text, king: undefined, ...this.#sharing() };
  }

  #contents() {
    const { turn, pending } = this.game;
    if (this.isOfferingDraw()) return say("It holds your offer of a draw.");
    return turn.plies.length || pending
      ? say("It holds your move.")
      : say("It holds the invitation.");
  }

  /** What only the two pages need goes in the fragment, which no server sees. */
  #sharing() {
    if (!this.#path) return {};
    const { saved } = this.game;
    const { name } = FriendByLink.player(saved, saved.side);
    const url = new URL(`.${this.#path}`, location.href);
    if (this.isOfferingDraw()) url.searchParams.set("draw", "offered");
    // The match comes last, where punctuation that a chat adds can be told from it.
    if (name || saved.match) {
      url.hash = String(new URLSearchParams({ ...(name && { name }), match: saved.match ?? "" }));
    }
    return sharing(this.game, url.href);
  }

  whyWait() {
    return say("It is your friend's turn. Send them the link, and open the one that comes back.");
  }

  whyNoHint() {
    return say("There are no hints in a game against a friend.");
  }

  whyNoTakeBack() {
    const { saved, isUsersTurn, turn } = this.game;
    const isFriends = saved.received || (isUsersTurn && !turn.game.ending && turn.plies.length > 0);
    return isFriends
      ? say("Only your own move can be taken back, until your friend answers it.")
      : super.whyNoTakeBack();
  }

  isOfferingDraw() {
    return this.game.saved.drawOffer === this.game.saved.side;
  }

  #isOfferedDraw() {
    return this.game.saved.drawOffer === opposite(this.game.saved.side);
  }

  /** A second press withdraws the offer. */
  offerDraw() {
    if (this.#isOfferedDraw()) return this.end("agree_draw");
    this.game.keep({ drawOffer: this.isOfferingDraw() ? null : this.game.saved.side });
    this.game.show({ notice: null });
  }

  /** @param {string} route @param {object} members */
  changeTurn(route, members) {
    this.game.change(route, members, { drawOffer: null, received: false });
  }
}
