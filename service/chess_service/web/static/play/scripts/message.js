/** Chooses what to tell the user now. */

import { commentOn } from "./coach.js";
import { linkControls } from "./friend.js";
import { end } from "./game.js";
import { openSetup } from "./setup.js";
import { isUsersTurn, opponentOf, state, update } from "./state.js";
import { capitalised, whyOver } from "./words.js";

/** @import { Message } from "./types.js" */

/** @returns {Message} */
export function currentMessage() {
  const { loaded, notice, failure, viewing, held, review, turn, settings } = state;
  if (notice) return notice;
  if (failure) return failure;
  if (!loaded) return { title: "Setting up the board…", tone: "waiting" };
  if (viewing !== null) return lookingBack();
  if (held && review) return commentOn(review);
  if (turn.status.over) return result();
  if (settings.mode === "friend") return toFriend();
  if (settings.mode === "computer") return review ? commentOn(review) : againstComputer();
  const king = turn.status.turn;
  return { title: `${capitalised(king)} to move`, text: checkWarning(), king };
}

/** @returns {Message} */
function lookingBack() {
  return {
    title: "Looking back",
    text: "This is an earlier position.",
    actions: [{ label: "Back to the game", run: () => update({ viewing: null }) }],
  };
}

/** @returns {Message} */
function result() {
  const { settings, turn, link } = state;
  const { winner } = turn.status;
  const userWon = settings.mode !== "local" && winner === settings.side;
  const won = userWon ? "You win!" : `${capitalised(winner ?? "")} wins`;
  return {
    title: winner ? won : "Draw",
    text: whyOver(turn.status) + (link ? " Send your friend this last link." : ""),
    tone: userWon ? "good" : undefined,
    king: winner && !link ? winner : undefined,
    actions: [{ label: "Play again", run: () => openSetup() }],
    ...linkControls(),
  };
}

/** @returns {Message} */
function againstComputer() {
  const { pending, turn, settings } = state;
  const king = settings.side;
  if (pending || !isUsersTurn()) {
    return {
      title: "Thinking…",
      text: "It is the computer's move.",
      tone: "waiting",
      king: opponentOf(king),
    };
  }
  if (turn.plies.length || turn.game.start_fen) {
    return { title: "Your move", text: `${lastMove()} ${checkWarning()}`, king };
  }
  return {
    title: "Your move",
    king,
    text: "Tap or drag a piece.",
    actions: [
      { label: "Choose a level", run: () => openSetup("computer") },
      { label: "Play a friend", run: () => openSetup("friend") },
    ],
  };
}

/** @returns {Message} */
function toFriend() {
  const { pending, drawOffer, settings, turn } = state;
  if (pending || !isUsersTurn()) {
    const carried = turn.plies.length || pending ? "your move" : "the invitation";
    return {
      title: "Send this link to your friend",
      text: `It holds ${carried}${drawOffer ? " and a draw offer" : ""}. They move, and send a new link back.`,
      tone: "good",
      ...linkControls(),
    };
  }
  if (drawOffer && drawOffer !== settings.side) {
    return {
      title: "Your friend offers a draw",
      text: `${lastMove()} Accept, or make a move to play on.`,
      actions: [{ label: "Accept the draw", run: () => end("agree_draw") }],
    };
  }
  const next = `Move, and you get a link to send${drawOffer ? " with your draw offer" : ""}.`;
  return {
    title: "Your move",
    text: `${lastMove()} ${checkWarning()} ${next}`,
    king: settings.side,
  };
}

function lastMove() {
  const who = state.settings.mode === "friend" ? "Your friend" : "The computer";
  const ply = state.turn.plies.at(-1);
  return ply ? `${who} played ${ply.move.san}.` : "";
}

function checkWarning() {
  return state.turn.status.check_square ? "Check: the king is under attack." : "";
}
