/** A friend who gets a link after each move, and sends one back. */

import { element } from "../dom.js";
import { opposite } from "../position.js";
import { redraw } from "../redraw.js";
import { say, sentences } from "../say.js";
import { page } from "../session/page.js";
import { randomId } from "../storage/games.js";
import { chosenSide, sideField } from "../widgets/fields.js";
import { checkWarning, notation } from "../words.js";
import { defaultPermissions, defaultPlayer, LocalTransport, whyNotYet } from "./defaults.js";
import { linkToShare } from "./sharing.js";

/** @import { OpenGame } from "../game/open-game.js" */
/** @import { Permissions, Wording } from "../game/opponent.js" */
/** @import { Message, Move } from "../types.js" */

/** @type {import("../session/kinds.js").Kind} */
export const friendByLink = {
  opponent(game) {
    const transport = new LinkTransport(game);
    return { transport, wording: wording(transport), permissions: permissions(game) };
  },
  form(like) {
    if (page.hasRooms) return null;
    const how = say(
      "After each move you get a link to send in any chat. Your friend opens it, moves, and sends a new link back.",
    );
    return {
      icon: "link",
      label: say("A friend"),
      about: say("by link"),
      fields: [element("p", { class: "aside" }, how), sideField(like?.side)],
      choices: async (form) => ({ side: chosenSide(form), match: randomId() }),
    };
  },
  player: defaultPlayer,
};

class LinkTransport extends LocalTransport {
  resets = { drawOffer: null, received: false };
  /** The service's path for this turn, once there is one to send. @type {string | null} */
  #path = null;

  /** What only the two pages need goes in the fragment, which no server sees. */
  get link() {
    if (!this.#path) return null;
    const { saved } = this.game;
    const { name } = defaultPlayer(saved, saved.side);
    const url = new URL(`.${this.#path}`, location.href);
    if (this.isOfferingDraw) url.searchParams.set("draw", "offered");
    // The match comes last, where punctuation that a chat adds can be told from it.
    if (name || saved.match) {
      url.hash = String(new URLSearchParams({ ...(name && { name }), match: saved.match ?? "" }));
    }
    return url.href;
  }

  get isOfferingDraw() {
    return this.game.saved.drawOffer === this.game.saved.side;
  }

  get isOfferedDraw() {
    return this.game.saved.drawOffer === opposite(this.game.saved.side);
  }

  onTurn() {
    const { game } = this;
    this.#path = null;
    redraw();
    if (game.status.over ? game.saved.received : game.isUsersTurn) return;
    game.turnTasks.run(async (signal) => {
      this.#path = (await game.call("links", {}, signal)).url;
      redraw();
    });
  }

  /** A move carries the user's own offer, and declines the friend's. @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    const turn = await this.turnAfter(move, signal);
    const drawOffer = this.isOfferingDraw ? this.game.saved.side : null;
    this.game.enterTurn(turn, { drawOffer, received: false });
  }

  /** A second press withdraws the offer. */
  offerDraw() {
    if (this.isOfferedDraw) return this.end("agree_draw");
    this.game.save({ drawOffer: this.isOfferingDraw ? null : this.game.saved.side });
    this.game.show({ notice: null });
  }
}

/** @param {LinkTransport} transport @returns {Wording} */
function wording(transport) {
  const { game } = transport;
  return {
    playing: () => (game.pending || !game.isUsersTurn ? sendLink(transport) : yourMove(transport)),
    ended(result) {
      if (!transport.link) return result;
      const text = sentences(result.text, say("Send your friend this last link."));
      return { ...result, text, king: undefined, ...linkToShare(game, transport.link) };
    },
  };
}

/** @param {LinkTransport} transport @returns {Message} */
function sendLink({ game, link, isOfferingDraw }) {
  const hasMove = game.turn.plies.length || game.pending;
  const moveOrInvitation = hasMove ? say("It holds your move.") : say("It holds the invitation.");
  const contents = isOfferingDraw ? say("It holds your offer of a draw.") : moveOrInvitation;
  const text = sentences(contents, say("They move, and send a new link back."));
  const title = say("Send this link to your friend");
  return { title, text, tone: "good", ...(link && linkToShare(game, link)) };
}

/** @param {LinkTransport} transport @returns {Message} */
function yourMove(transport) {
  const { saved, status } = transport.game;
  const move = status.last_move && notation(status.last_move);
  const played = sentences(
    move && say("Your friend played {move}.", { move }),
    checkWarning(status),
  );
  if (transport.isOfferedDraw) {
    return {
      title: say("Your opponent offers a draw"),
      text: sentences(played, say("Accept, or make a move to play on.")),
      actions: [{ label: say("Accept the draw"), run: () => transport.end("agree_draw") }],
    };
  }
  const next = transport.isOfferingDraw
    ? say("Move, and you get a link to send with your draw offer.")
    : say("Move, and you get a link to send.");
  return { title: say("Your move"), text: sentences(played, next), king: saved.side };
}

/** @param {OpenGame} game @returns {Permissions} */
function permissions(game) {
  const defaults = defaultPermissions(game);
  return {
    ...defaults,
    turn: () =>
      defaults.turn() &&
      say("It is your friend's turn. Send them the link, and open the one that comes back."),
    playOn: () => whyNotYet(game),
    study: () => whyNotYet(game),
    hint: () => say("There are no hints in a game against a person."),
    takeBack() {
      const { saved, isUsersTurn, turn } = game;
      if (turn.status.over) return say("The game is over, and your friend may know it already.");
      return saved.received || (isUsersTurn && turn.plies.length > 0)
        ? say("Only your own move can be taken back, until your friend answers it.")
        : defaults.takeBack();
    },
  };
}
