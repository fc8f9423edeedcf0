/**
 * Keeps the open game in step with its room. The game opens as it was last saved. From then on it
 * changes only with what the feed brings, never with the reply to a move or an action.
 */

import { say } from "../say.js";
import { callUrgently } from "../service/api.js";
import { playSound } from "../sounds.js";
import { hasEnded, isSameGame, usersSide } from "../storage/games.js";
import { isProblem } from "../tasks.js";
import { isSameOffer, RoomActions } from "./actions.js";
import { Clocks } from "./clocks.js";
import { RoomFeed } from "./feed.js";
import { newsOf } from "./offers.js";
import { openRematch } from "./open-room.js";
import { legalMoveFor, premoves } from "./premoves.js";
import { awaitsStart, freeSeat, playedPlies, savedPartOf, unmovedPartOf } from "./room.js";
import { takeSeat } from "./seat.js";

/** @import { Ending, Move, Offer, Room } from "../types.js" */

export class LiveTransport {
  isLive = true;
  /** A sentence on the room's latest change. @type {string | null} */
  news = null;
  /** Whether the service no longer has the room. */
  isClosed = false;
  clocks = new Clocks();
  #feed;
  #knowsOfRematch;
  /** When the user first saw the turn, or its clock start. */
  #turnSeenAt = performance.now();
  /** The offer whose button was last pressed. @type {Offer["kind"] | null} */
  #toggled = null;

  /** @param {import("../game/open-game.js").OpenGame} game */
  constructor(game) {
    this.game = game;
    this.#feed = new RoomFeed(game, (room, before) => this.#receive(room, before));
    this.actions = new RoomActions(game, this.#feed);
    this.#knowsOfRematch = Boolean(game.saved.rematch);
  }

  /** Null until the service has shown it. */
  get room() {
    return this.#feed.room;
  }

  get isSeated() {
    return !this.isClosed && !this.game.saved.watching;
  }

  /** The offer that stands, if it concerns the user. */
  get offer() {
    return this.isSeated ? this.room?.offer : null;
  }

  get isOfferingDraw() {
    return this.#isOffering("draw");
  }

  get mayAbort() {
    const { saved } = this.game;
    return this.isSeated && !hasEnded(saved) && !saved.terms?.organised && playedPlies(saved) < 2;
  }

  /** Whether the user's offer was declined, and the friend is not now making the same. @param {Offer["kind"]} kind */
  wasDeclined(kind) {
    const isOwn = (/** @type {Offer} */ each) => each.by === this.game.saved.side;
    const declined = this.room?.declined.filter(isOwn) ?? [];
    return this.offer?.kind !== kind && declined.some((each) => each.kind === kind);
  }

  onOpen() {
    const { game } = this;
    const { clock, seat, watching, resigning } = game.saved;
    if (clock) this.clocks.show({ clock: { ...clock, running: null }, starts_in_ms: null }, null);
    if (seat && watching) takeSeat(game);
    game.gameTasks.run(async (signal) => {
      this.isClosed = await this.#feed.follow(signal).finally(() => this.clocks.stop());
      if (!this.isClosed) return;
      game.turnTasks.cancel();
      game.save({ unsent: undefined, resigning: undefined, closed: true });
      game.show({ pending: null, question: null, failure: null });
    });
    if (resigning) this.actions.send("resign");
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

  /** With its `ply` and `version`, a move can be sent any number of times. @param {Move} move @param {AbortSignal} signal */
  async send(move, signal) {
    const { game } = this;
    const { id, seat } = game.saved;
    const { version } = this.room ?? game.saved;
    const think_ms = Math.round(performance.now() - this.#turnSeenAt);
    const members = { seat, move: move.uci, ply: game.turn.plies.length, version, think_ms };
    const { room } = await callUrgently(`rooms/${id}/move`, members, signal).catch((error) => {
      if (!isProblem(error, "stale", "game_over")) throw error;
      return callUrgently(`rooms/${id}`, null, signal);
    });
    await this.#feed.reach(room.version, signal);
    // A new position would have cancelled this, so a take-back has led to the same one again.
    if (this.room) this.#enterTurn(this.room);
  }

  premoves() {
    const { saved, status, isLookingBack, pending, isUsersTurn } = this.game;
    const isPlaying = this.isSeated && !hasEnded(saved) && !freeSeat(saved) && !awaitsStart(saved);
    if (!isPlaying || saved.resigning || isLookingBack || (isUsersTurn && !pending)) return null;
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
    this.actions.send(action === "agree_draw" ? "offer_draw" : action);
  }

  abort() {
    this.actions.send("abort");
  }

  /** @param {Offer["kind"]} kind */
  #isOffering(kind) {
    return this.offer?.kind === kind && this.offer.by === this.game.saved.side;
  }

  /** A second press withdraws the offer, but a double tap does not. @param {Offer["kind"]} kind */
  async #toggleOffer(kind) {
    if (this.#toggled === kind) return;
    this.#toggled = kind;
    await this.actions.send(this.#isOffering(kind) ? "decline" : `offer_${kind}`);
    if (this.#toggled === kind) this.#toggled = null;
  }

  /** @param {Room} room @param {Room | null} before */
  #receive(room, before) {
    const { game } = this;
    const user = usersSide(game.saved);
    // Even with the same version, since the clocks stand during an outage.
    this.clocks.show(room, user);
    const isNewTurn = !isSameGame(room.game, game.turn.game);
    if (before?.version === room.version && !isNewTurn) return;
    if (user && before) this.news = newsOf(before, room, user);
    const hasBegun = before?.state === "waiting" && room.state === "playing";
    if (hasBegun) this.#turnSeenAt = performance.now();
    if (isNewTurn || (room.state === "aborted" && before?.state !== "aborted"))
      this.#enterTurn(room);
    else game.save(unmovedPartOf(room, game.saved));
    const isAsked = room.offer && room.offer.by !== user && !isSameOffer(before, room);
    if (user && (hasBegun || isAsked)) {
      game.show({ notice: null });
      playSound("alert");
    }
    if (room.rematch && !this.#knowsOfRematch) openRematch(game);
    this.#knowsOfRematch = Boolean(room.rematch);
  }

  /** @param {Room} room */
  #enterTurn(room) {
    const { game } = this;
    this.#turnSeenAt = performance.now();
    if (hasEnded(room)) game.question = null;
    if (hasEnded(room) || room.plies.length <= game.turn.plies.length) game.premove = null;
    // A player who was looking back must not miss that their clock runs.
    if (!game.saved.watching) game.cursor = null;
    game.enterTurn(room, savedPartOf(room));
  }
}
