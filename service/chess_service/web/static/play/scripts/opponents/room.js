/**
 * A friend who plays live, in a room that the service keeps. The game opens as it was last saved.
 * From then on it changes only with the room's events, never with the reply to a request.
 */

import { chosenSide, sideField } from "../dialogs/fields.js";
import { shownPosition } from "../game/position.js";
import { act, isSameOffer } from "../live/acts.js";
import { enterRematch } from "../live/arrival.js";
import { Clocks } from "../live/clocks.js";
import { entryOf, freeSeat, readRoom } from "../live/entry.js";
import { aboutOffer, afterTheEnd, newsOf, whilePlaying } from "../live/messages.js";
import { legalMoveFor, premoves } from "../live/premoves.js";
import { chosenName, ownNameField, takeSeat } from "../live/seat.js";
import { RoomStream } from "../live/stream.js";
import { chosenClock, clockFields } from "../live/time-control.js";
import { page } from "../page.js";
import { say } from "../say.js";
import { call } from "../service/api.js";
import { isSameGame, savedGame, saveGame } from "../storage/games.js";
import { Problem } from "../tasks.js";
import { soundAlert } from "../views/sounds.js";
import { colourName } from "../words.js";
import { Opponent } from "./opponent.js";

/** @import { OfferKind, Room } from "../live/entry.js" */
/** @import { Colour, Message, Move, SavedGame } from "../types.js" */
/** @import { Offer, Player } from "./opponent.js" */

export class FriendInRoom extends Opponent {
  static isLive = true;

  /** Null until the first event. @type {Room | null} */
  room = null;
  /** A sentence on the room's latest change. @type {string | null} */
  news = null;
  /** Whether the service no longer has the room. */
  isClosed = false;
  #stream = new RoomStream(this.game.saved.id, (room, isFirst) => this.#receive(room, isFirst));
  #clocks = new Clocks();
  #knowsOfRematch = Boolean(this.game.saved.rematch);
  /** The version at which the user last declined or withdrew an offer. */
  #declinedAt = 0;
  /** The friend's offer, as it was put to the user. @type {Message | null} */
  #question = null;

  /** @returns {Offer | null} */
  static offer() {
    if (!page.hasRooms) return null;
    return {
      icon: "link",
      label: say("A friend"),
      about: say("live, by link"),
      insteadOf: "link",
      fields: [ownNameField(), ...clockFields(), sideField()],
      choices: async (form, turn, signal) => {
        const side = chosenSide(form);
        const wishes = { colour: side, name: chosenName(form), clock: chosenClock(form) };
        const { room, seat } = await call("rooms", { ...turn.game, ...wishes }, signal);
        return { ...entryOf(room), seat, side, imported: false };
      },
    };
  }

  /** The room's link, so that an address copied from the browser invites the friend too. @param {SavedGame} saved */
  static address({ id }) {
    return `?room=${id}`;
  }

  /** @param {SavedGame} saved */
  static usersSide({ watching, side }) {
    return watching ? null : side;
  }

  /** @param {SavedGame} saved @param {Colour} colour @returns {Player} */
  static player({ players, side, watching, status, closed }, colour) {
    const player = players?.[colour];
    if (!player && (status.over || closed)) return { label: colourName(colour), fixed: true };
    if (!player) return { label: say("Waiting for a player…"), fixed: true };
    const name = player.name?.trim() || undefined;
    const role = colour === side ? say("You") : say("Your friend");
    return { name, label: name ?? (watching ? colourName(colour) : role), fixed: true };
  }

  /** @param {SavedGame} saved @param {AbortSignal} signal */
  static async refresh({ id, status, closed }, signal) {
    if (status.over || closed) return null;
    const room = await readRoom(id, signal).catch((error) => {
      if (!(error instanceof Problem)) throw error;
    });
    const saved = savedGame(id);
    if (!room || !saved) return null;
    const isMoved = !isSameGame(room.game, saved.game);
    if (!isMoved && freeSeat(room) === freeSeat(saved)) return null;
    const moved = isMoved && {
      game: room.game,
      status: room.status,
      played: Date.now(),
      unsent: undefined,
    };
    return saveGame({ ...saved, ...entryOf(room), ...moved });
  }

  /** The offer that stands, if it concerns the user. */
  get offer() {
    return this.#whyNotSeated() ? null : this.room?.offer;
  }

  onOpen() {
    const { game } = this;
    const { clock, seat, watching } = game.saved;
    if (clock) this.#clocks.set({ ...clock, running: null }, null);
    if (seat && watching) takeSeat(game);
    game.gameTasks.run(async (signal) => {
      await this.#stream.follow(signal).finally(() => this.#clocks.stop());
      this.isClosed = true;
      game.turnTasks.cancel();
      game.keep({ unsent: undefined, closed: true });
      game.show({ pending: null, question: null, failure: null });
    });
  }

  onTurn() {
    const { game, premove } = this;
    if (!premove || !game.isUsersTurn) return;
    const move = legalMoveFor(premove, game.turn.legal_moves);
    this.setPremove(null);
    if (move) game.play(move);
    else {
      const text = say("Your premove is no longer legal. Choose another move.");
      game.showBriefly({ title: say("Your move"), text, tone: "doubtful" });
    }
  }

  /** @param {Room} room @param {boolean} isFirst Whether it begins a new connection. */
  #receive(room, isFirst) {
    const { game, room: before } = this;
    const user = FriendInRoom.usersSide(game.saved);
    this.room = room;
    if (room.clock) this.#clocks.set(room.clock, user);
    if (before && user && before.version !== room.version) {
      this.news =
        before.version === this.#declinedAt && isSameGame(before.game, room.game)
          ? null
          : newsOf(before, room, user);
      if (freeSeat(before) && !freeSeat(room)) this.#alert();
    }
    if (!isSameGame(room.game, game.turn.game)) this.#enter(room);
    else {
      game.keep(entryOf(room));
      // The service is back, and a move should not wait for its next retry while the clock runs.
      if (isFirst && before && game.pending) game.play(game.pending);
    }
    if (!isSameOffer(before, room)) this.#putOffer();
    if (room.rematch && !this.#knowsOfRematch) enterRematch(game);
    this.#knowsOfRematch = Boolean(room.rematch);
  }

  /** @param {Room} room */
  #enter(room) {
    const { game } = this;
    if (room.status.over || room.plies.length <= game.turn.plies.length) this.premove = null;
    // A player who was looking back must not miss that their clock runs.
    if (!game.saved.watching) game.viewing = null;
    game.enter(room, entryOf(room));
  }

  /** As a question, the friend's offer also reaches a user who is looking back. */
  #putOffer() {
    const { game, offer } = this;
    if (game.question === this.#question) game.show({ question: null });
    if (!offer || offer.by === game.saved.side || game.pending) return;
    this.#alert();
    this.#question = aboutOffer(this);
    if (!game.question) game.show({ question: this.#question });
  }

  #alert() {
    this.game.show({ notice: null });
    soundAlert();
  }

  /** With its `ply`, a move can be sent any number of times. @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    const { id, seat } = this.game.saved;
    const members = { seat, move: move.uci, ply: this.game.turn.plies.length };
    const { room } = await call(`rooms/${id}/move`, members, signal).catch(async (error) => {
      const isOvertaken =
        error instanceof Problem && ["stale", "game_over"].includes(error.code ?? "");
      if (!isOvertaken) throw error;
      return { room: await readRoom(id, signal) };
    });
    this.#stream.expect(room.version);
  }

  /** @param {import("../live/acts.js").Act} action */
  act(action) {
    const { game } = this;
    game.show({ notice: null });
    return game.gameTasks.run(async (signal) => {
      try {
        const seen = this.room ?? (await readRoom(game.saved.id, signal));
        if (action === "decline") this.#declinedAt = seen.version;
        this.#stream.expect((await act(action, seen, game.saved, signal)).version);
      } catch (error) {
        const code = error instanceof Problem && error.code;
        // The moves of a pasted game were not made in the room, and cannot be taken back there.
        if (code !== "invalid_request" || action !== "offer_takeback") throw error;
        game.refuse(say("There is no move of yours to take back."));
      }
    });
  }

  /** @param {Colour} colour */
  userPlays(colour) {
    return !this.#whyNotSeated() && super.userPlays(colour);
  }

  premoves() {
    const { saved, status, viewing, pending, isUsersTurn } = this.game;
    if (this.#whyNoOffer() || viewing !== null || (isUsersTurn && !pending)) return null;
    return premoves(shownPosition(this.game).placement, saved.side, status.fen);
  }

  /** @param {Colour} colour */
  clockFace(colour) {
    return this.game.saved.clock ? this.#clocks.faces[colour] : null;
  }

  tabTitle() {
    const { saved, status, pending, isUsersTurn } = this.game;
    if (this.offer && this.offer.by !== saved.side) return aboutOffer(this)?.title ?? null;
    return isUsersTurn && !pending && !status.over && !freeSeat(saved) ? say("Your move") : null;
  }

  message() {
    return whilePlaying(this);
  }

  /** @param {Message} result */
  messageAtEnd(result) {
    return afterTheEnd(this, result);
  }

  #whyNotSeated() {
    if (this.isClosed)
      return say("The service no longer keeps this game. Its moves are saved here.");
    return this.game.saved.watching ? say("You are watching this game.") : null;
  }

  #whyNoOffer() {
    const { saved, status } = this.game;
    if (status.over) return this.game.whyStopped();
    return (
      this.#whyNotSeated() ?? (freeSeat(saved) ? say("Your friend has not joined yet.") : null)
    );
  }

  whyWait() {
    return this.#whyNoOffer() ?? super.whyWait();
  }

  whyNoHint() {
    return this.game.status.over
      ? super.whyNoHint()
      : say("There are no hints in a game against a friend.");
  }

  whyNoBranch() {
    return this.game.status.over || this.isClosed
      ? null
      : say("That has to wait until the game is over.");
  }

  whyNoDraw() {
    return this.#whyNoOffer();
  }

  whyNoResigning() {
    return this.game.status.over ? super.whyNoResigning() : this.#whyNotSeated();
  }

  whyNoTakeBack() {
    return this.#whyNoOffer() ?? super.whyNoTakeBack();
  }

  whyNoNames() {
    return say("In a live game, each player gives a name when joining.");
  }

  pliesToTakeBack() {
    return this.game.isUsersTurn ? 2 : 1;
  }

  takeBack() {
    this.#toggleOffer("takeback");
  }

  offerDraw() {
    this.#toggleOffer("draw");
  }

  isOfferingDraw() {
    return this.#isOffering("draw");
  }

  /** @param {OfferKind} kind */
  #isOffering(kind) {
    return this.offer?.kind === kind && this.offer.by === this.game.saved.side;
  }

  /** A second press withdraws the offer. @param {OfferKind} kind */
  #toggleOffer(kind) {
    this.game.view(Infinity);
    this.act(this.#isOffering(kind) ? "decline" : `offer_${kind}`);
  }

  /** @param {"resign" | "agree_draw" | "claim_draw"} action */
  end(action) {
    this.act(action === "agree_draw" ? "offer_draw" : action);
  }
}
