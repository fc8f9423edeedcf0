/**
 * Keeps the open game in step with its room. The game opens as it was last saved. From then on it
 * changes only with the room's events, never with the reply to a request.
 */

import { say } from "../say.js";
import { call } from "../service/api.js";
import { playSound } from "../sounds.js";
import { isSameGame, usersSide } from "../storage/games.js";
import { isProblem } from "../tasks.js";
import { isSameOffer, sendAction } from "./actions.js";
import { Clocks } from "./clocks.js";
import { newsOf, offerMessage } from "./offers.js";
import { openRematch } from "./open-room.js";
import { legalMoveFor, premoves } from "./premoves.js";
import { freeSeat, readRoom, savedPartOf } from "./room.js";
import { takeSeat } from "./seat.js";
import { RoomStream } from "./stream.js";

/** @import { Ending, Message, Move, Offer, Room, RoomAction } from "../types.js" */

export class LiveTransport {
  isLive = true;
  /** Null until the first event. @type {Room | null} */
  room = null;
  /** A sentence on the room's latest change. @type {string | null} */
  news = null;
  /** Whether the service no longer has the room. */
  isClosed = false;
  clocks = new Clocks();
  #stream;
  #knowsOfRematch;
  /** The version at which the user last declined or withdrew an offer. */
  #declinedAt = 0;
  /** The friend's offer, as it was put to the user. @type {Message | null} */
  #question = null;

  /** @param {import("../game/open-game.js").OpenGame} game */
  constructor(game) {
    this.game = game;
    this.#stream = new RoomStream(game.saved.id, (room, isFirst) => this.#receive(room, isFirst));
    this.#knowsOfRematch = Boolean(game.saved.rematch);
  }

  get isSeated() {
    return !this.isClosed && !this.game.saved.watching;
  }

  /** The offer that stands, if it concerns the user. */
  get offer() {
    return this.isSeated ? this.room?.offer : null;
  }

  get offerMessage() {
    return this.offer ? offerMessage(this.game, this.offer, this.act) : null;
  }

  get isOfferingDraw() {
    return this.#isOffering("draw");
  }

  onOpen() {
    const { game } = this;
    const { clock, seat, watching } = game.saved;
    if (clock) this.clocks.set({ ...clock, running: null }, null);
    if (seat && watching) takeSeat(game);
    game.gameTasks.run(async (signal) => {
      await this.#stream.follow(signal).finally(() => this.clocks.stop());
      this.isClosed = true;
      game.turnTasks.cancel();
      game.save({ unsent: undefined, closed: true });
      game.show({ pending: null, question: null, failure: null });
    });
  }

  onTurn() {
    const { game } = this;
    if (!game.premove || !game.isUsersTurn) return;
    const move = legalMoveFor(game.premove, game.turn.legal_moves);
    game.setPremove(null);
    if (move) game.play(move);
    else {
      const text = say("Your premove is no longer legal. Choose another move.");
      game.showBriefly({ title: say("Your move"), text, tone: "warning" });
    }
  }

  /** With its `ply`, a move can be sent any number of times. @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    const { id, seat } = this.game.saved;
    const members = { seat, move: move.uci, ply: this.game.turn.plies.length };
    const { room } = await call(`rooms/${id}/move`, members, signal).catch(async (error) => {
      if (!isProblem(error, "stale", "game_over")) throw error;
      return { room: await readRoom(id, signal) };
    });
    this.#stream.expect(room.version);
  }

  premoves() {
    const { saved, status, isLookingBack, pending, isUsersTurn } = this.game;
    const isPlaying = this.isSeated && !status.over && !freeSeat(saved);
    if (!isPlaying || isLookingBack || (isUsersTurn && !pending)) return null;
    return premoves(this.game.shownPosition.placement, saved.side, status.fen);
  }

  takeBack() {
    this.#toggleOffer("takeback");
  }

  offerDraw() {
    this.#toggleOffer("draw");
  }

  /** @param {Ending} action */
  end(action) {
    this.act(action === "agree_draw" ? "offer_draw" : action);
  }

  /** @param {RoomAction} action */
  act = (action) => {
    const { game } = this;
    game.show({ notice: null });
    game.gameTasks.run(async (signal) => {
      try {
        const seen = this.room ?? (await readRoom(game.saved.id, signal));
        if (action === "decline") this.#declinedAt = seen.version;
        this.#stream.expect((await sendAction(action, seen, game.saved, signal)).version);
      } catch (error) {
        // The moves of a pasted game were not made in the room, and cannot be taken back there.
        if (!isProblem(error, "invalid_request") || action !== "offer_takeback") throw error;
        game.refuse(say("There is no move of yours to take back."));
      }
    });
  };

  /** @param {Offer["kind"]} kind */
  #isOffering(kind) {
    return this.offer?.kind === kind && this.offer.by === this.game.saved.side;
  }

  /** A second press withdraws the offer. @param {Offer["kind"]} kind */
  #toggleOffer(kind) {
    this.game.view(Infinity);
    this.act(this.#isOffering(kind) ? "decline" : `offer_${kind}`);
  }

  /** @param {Room} room @param {boolean} isFirst Whether it begins a new connection. */
  #receive(room, isFirst) {
    const { game, room: before } = this;
    const user = usersSide(game.saved);
    this.room = room;
    if (room.clock) this.clocks.set(room.clock, user);
    if (before && user && before.version !== room.version) {
      const isOwnDecline =
        before.version === this.#declinedAt && isSameGame(before.game, room.game);
      this.news = isOwnDecline ? null : newsOf(before, room, user);
      if (freeSeat(before) && !freeSeat(room)) this.#alert();
    }
    if (!isSameGame(room.game, game.turn.game)) this.#enterTurn(room);
    else {
      game.save(savedPartOf(room));
      // The service is back, and a move should not wait for its next retry while the clock runs.
      if (isFirst && before && game.pending) game.play(game.pending);
    }
    if (!isSameOffer(before, room)) this.#askAboutOffer();
    if (room.rematch && !this.#knowsOfRematch) openRematch(game);
    this.#knowsOfRematch = Boolean(room.rematch);
  }

  /** @param {Room} room */
  #enterTurn(room) {
    const { game } = this;
    if (room.status.over || room.plies.length <= game.turn.plies.length) game.premove = null;
    // A player who was looking back must not miss that their clock runs.
    if (!game.saved.watching) game.cursor = null;
    game.enterTurn(room, savedPartOf(room));
  }

  /** As a question, the friend's offer also reaches a user who is looking back. */
  #askAboutOffer() {
    const { game, offer } = this;
    if (game.question === this.#question) game.show({ question: null });
    if (!offer || offer.by === game.saved.side || game.pending) return;
    this.#alert();
    this.#question = this.offerMessage;
    if (!game.question) game.show({ question: this.#question });
  }

  #alert() {
    this.game.show({ notice: null });
    playSound("alert");
  }
}
